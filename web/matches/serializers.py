"""Serializers for a match, its position, its clock, its events and the steps of a turn.

The routes and the stream share them.
"""

import math
from functools import partial
from typing import Any

import msgspec
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.dice.log import EventKind
from games.models import Ending, Match, Play, Status
from games.rules.cube import Stakes
from games.rules.match_play import WonBy
from games.services import (
    agreed_times,
    held_clocks,
    match_start,
    match_store,
    repairs,
    result_reports,
    tutor,
)
from web.core.api.bodies import choice, shared_serializer
from web.core.api.example_values import OPENING_BOARD, WHEN
from web.core.api.serializers import ObjectSerializer
from web.positions.serializers import CubeSerializer, PositionIdsSerializer

_BOARD_HELP = (
    "By seat. In a tables game: its checkers on each of its own points from 1 up, then on the "
    "bar, then, where they start off the board and need not enter at once, those yet to enter. "
    "In a race game: the place of each of its pieces along its own route, 0 for waiting; empty "
    "once the seat has left."
)
_HOUR = 3600
_SHOWN = "_shown"


def int_list_field(allow_gaps: bool = False, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=allow_gaps), **options)


class LastGameSerializer(serializers.Serializer):
    winner = serializers.IntegerField(
        allow_null=True, help_text="A seat of the winning side; null for a tie."
    )
    points = serializers.IntegerField()


class WinSerializer(serializers.Serializer):
    by = choice(WonBy, help_text="`play` means that it was played to its end.")
    cube = serializers.IntegerField(help_text="The game's points are a multiple of it.")
    jacoby = serializers.BooleanField(
        required=False, help_text="Only when a gammon counted single, under the Jacoby rule."
    )
    beaver = serializers.BooleanField(required=False, help_text="Only when a beaver was passed.")


class ViewSerializer(serializers.Serializer):
    """Everything is by seat here, not by player."""

    game = serializers.IntegerField(help_text="Counted from 1.")
    sides = serializers.ListField(child=int_list_field(), help_text="The seats that win together.")
    left = int_list_field(help_text="The seats that have conceded or run out of time.")
    stakes = choice(
        Stakes, help_text="What turning the cube does: doubles, adds one, or there is none."
    )
    crawford = serializers.BooleanField()
    cube = CubeSerializer(help_text="Always 1 and in the middle, if there is none.")
    offer = serializers.CharField(allow_null=True, help_text="A pending double or resignation.")
    resignations = serializers.DictField(
        child=serializers.IntegerField(), help_text="What may be offered, and its points."
    )
    resignation_refused = int_list_field(
        help_text="The seats that were told to play this game out."
    )
    last_game = LastGameSerializer(allow_null=True)
    last_win = WinSerializer(
        allow_null=True, help_text="How `last_game` ended. Null if that was under release 0.1.0."
    )
    turn = serializers.IntegerField(allow_null=True, help_text="The seat on roll.")
    dice = int_list_field(
        allow_null=True, help_text="The numbers thrown, however many the game has."
    )
    throws = serializers.ListField(
        child=serializers.CharField(),
        help_text="What gave those numbers, as logged: `dice 3-1`, `cowries 3 of 6`.",
    )
    board = serializers.ListField(child=int_list_field(), help_text=_BOARD_HELP)
    pips = int_list_field(help_text="By seat: the steps that it has left to go.")
    corners = int_list_field(
        required=False, help_text="Only in race games: where each seat sits at the board, 0 to 3."
    )

    example: dict[str, Any] = {
        "game": 1,
        "sides": [[0], [1]],
        "left": [],
        "stakes": "double",
        "resignations": {"resign single": 1, "resign gammon": 2, "resign backgammon": 3},
        "crawford": False,
        "cube": CubeSerializer.example,
        "offer": None,
        "resignation_refused": [],
        "last_game": None,
        "last_win": None,
        "turn": 0,
        "dice": [6, 5],
        "throws": ["dice 6-5"],
        "board": OPENING_BOARD,
        "pips": [167, 167],
    }


@extend_schema_field(ViewSerializer)
class ViewField(serializers.JSONField):
    """Passes on what the rules show. The serializer above only documents it."""


class ClockSerializer(serializers.Serializer):
    bank = serializers.FloatField(required=False)
    delay = serializers.FloatField(required=False)
    per_turn = serializers.FloatField(required=False)
    remaining = serializers.ListField(
        child=serializers.FloatField(),
        help_text="Seconds, by seat. Over an hour, rounded up to the minute.",
    )
    running = serializers.IntegerField(allow_null=True, help_text="The seat whose time runs.")
    deadline = serializers.DateTimeField(
        allow_null=True, help_text="When it runs out, or when an open offer to resign lapses."
    )
    held_until = serializers.DateTimeField(
        required=False,
        help_text="Only while it waits for players who are not `ready`: when it runs without them.",
    )


def clock_data(match: Match) -> dict[str, Any] | None:
    """Return what `ClockSerializer` shows of a match's clock, or None if it has none."""
    clock = match.clock
    if clock is None and match.status == Status.CHALLENGED and match.play == Play.ONLINE:
        clock = match_start.fallback_clock(match, in_a_tournament=False)
    if clock is None:
        return None
    control, is_running = clock.control, not match.paused_at
    terms = {"bank": control.bank, "delay": control.delay}
    shown: dict[str, Any] = ({"per_turn": control.per_turn} if control.per_turn else terms) | {
        "remaining": [_rounded_seconds(seconds) for seconds in clock.remaining],
        "running": clock.running if is_running else None,
        "deadline": match.deadline_at if is_running else None,
    }
    if held_until := held_clocks.held_until(match):
        shown["held_until"] = held_until
    return shown


def _rounded_seconds(seconds: float) -> float:
    """Round a remaining time: up to the minute if it is over an hour.

    That way polling a correspondence match does not find a change every time.
    """
    return 60 * math.ceil(seconds / 60) if seconds > _HOUR else round(seconds, 3)


def match_queryset() -> QuerySet[Match]:
    """Return all matches, with the related rows that the match serializers read."""
    return match_store.matches_with_seats().select_related("pairing")


class ClaimSerializer(serializers.Serializer):
    by = serializers.IntegerField()
    winner = serializers.IntegerField(
        allow_null=True, help_text="Null if they only said that the report is wrong."
    )
    score = int_list_field(allow_null=True)
    places = int_list_field(allow_null=True)


def _claim_data(match: Match, claim: result_reports.Report) -> dict[str, Any]:
    players, winner_seat = match.player_ids, claim["winner_seat"]
    return {
        "by": players[claim["seat"]],
        "winner": None if winner_seat is None else players[winner_seat],
        "score": claim["score"],
        "places": claim["places"],
    }


class ReportSerializer(serializers.Serializer):
    by = serializers.IntegerField(help_text="The reporting side's player.")
    winner = serializers.IntegerField()
    score = int_list_field(allow_null=True)
    places = int_list_field(allow_null=True, help_text="By seat, if they were given.")
    waiting_for = int_list_field(help_text="The players yet to agree. One partner speaks for both.")
    disputed = serializers.BooleanField()
    claims = ClaimSerializer(
        many=True, required=False, help_text="Only in a dispute: the last word of each side."
    )


class ProposalSerializer(serializers.Serializer):
    by = serializers.IntegerField()
    at = serializers.DateTimeField()
    waiting_for = int_list_field(help_text="The players yet to agree.")


class MatchSummarySerializer(ObjectSerializer):
    id = serializers.IntegerField()
    variant = serializers.CharField()
    rules_version = serializers.IntegerField(
        help_text="A match keeps the one that it was made with."
    )
    options = serializers.DictField()
    length = serializers.IntegerField(help_text="0 for a session.")
    games = serializers.IntegerField(allow_null=True, help_text="In a session.")
    play = choice(Play)
    rated = serializers.BooleanField(source="counts_for_rating")
    made_unrated = serializers.BooleanField(help_text="A director took it out of the ratings.")
    tutored = serializers.BooleanField(help_text="The tutor helped its player.")
    status = choice(Status)
    tournament = serializers.IntegerField(source="pairing.tournament_id", allow_null=True)
    bracket = serializers.CharField(source="pairing.bracket", allow_null=True)
    round = serializers.IntegerField(source="pairing.round", allow_null=True)
    created_by = serializers.IntegerField(source="created_by_id", allow_null=True)
    players = int_list_field(allow_gaps=True, source="player_ids", help_text="Null until known.")
    partners = int_list_field(
        allow_gaps=True, source="partner_ids", help_text="In doubles, by seat."
    )
    names = serializers.ListField(
        child=serializers.CharField(allow_null=True), source="player_names"
    )
    owners = serializers.SerializerMethodField(help_text="By seat: who runs a member's bot.")
    sides = serializers.ListField(child=int_list_field(), help_text="The seats that win together.")
    accepted = serializers.SerializerMethodField(help_text="By seat: who has agreed to play it.")
    left = serializers.SerializerMethodField(
        help_text="By seat, among three sides or more: how it went out before the end, or null."
    )
    score = int_list_field(allow_null=True, help_text="Null for a result that came without one.")
    winner = serializers.IntegerField(
        source="winner_id", allow_null=True, help_text="The player in the first seat placed 1."
    )
    places = int_list_field(allow_null=True, help_text="By seat, partners sharing.")
    ending = choice(Ending, allow_null=True)
    played_on = serializers.DateField(allow_null=True)
    finished_at = serializers.DateTimeField(
        allow_null=True, help_text="If only the day is known, its start by the club's clock."
    )
    version = serializers.IntegerField()
    to_act = serializers.IntegerField(source="to_act_id", allow_null=True)
    clock = serializers.SerializerMethodField()
    paused = serializers.SerializerMethodField()
    damaged = serializers.BooleanField(
        help_text="Its position cannot be rebuilt, so it is paused until a director settles it."
    )
    table = serializers.IntegerField(allow_null=True)
    called_at = serializers.DateTimeField(
        allow_null=True, help_text="When its tournament called the players."
    )
    started_at = serializers.DateTimeField(
        allow_null=True, help_text="The first action, or when it was marked as started."
    )
    start_by = serializers.DateTimeField(
        allow_null=True, help_text="Whoever has not turned up by then forfeits."
    )
    ready = serializers.SerializerMethodField(
        help_text="By seat. A house bot always is. Online it lapses after a minute away."
    )
    head_start = int_list_field(allow_null=True, help_text="Points for lateness, by seat.")
    scheduled_at = serializers.DateTimeField(allow_null=True, help_text="The agreed time.")
    proposal = serializers.SerializerMethodField(help_text="A time that is not agreed yet.")
    report = serializers.SerializerMethodField(help_text="A result that is not confirmed yet.")

    example: dict[str, Any] = {
        "id": 12,
        "variant": "backgammon",
        "rules_version": 1,
        "options": {"cube": "double", "scoring": "modern"},
        "length": 5,
        "games": None,
        "play": "online",
        "rated": True,
        "made_unrated": False,
        "tutored": False,
        "status": "playing",
        "tournament": None,
        "bracket": None,
        "round": None,
        "created_by": 3,
        "players": [3, 7],
        "partners": [None, None],
        "names": ["Ana", "Sage"],
        "owners": [None, None],
        "sides": [[0], [1]],
        "accepted": [True, True],
        "left": [None, None],
        "score": [0, 0],
        "winner": None,
        "places": None,
        "ending": None,
        "played_on": None,
        "finished_at": None,
        "version": 1,
        "to_act": 3,
        "clock": {
            "bank": 600,
            "delay": 12,
            "remaining": [600, 600],
            "running": 0,
            "deadline": WHEN,
        },
        "paused": False,
        "damaged": False,
        "table": None,
        "called_at": None,
        "started_at": None,
        "start_by": None,
        "ready": [False, True],
        "head_start": None,
        "scheduled_at": None,
        "proposal": None,
        "report": None,
    }

    @extend_schema_field(ClockSerializer(allow_null=True))
    def get_clock(self, match: Match) -> Any:
        clock = clock_data(match)
        return clock and shared_serializer(ClockSerializer).to_representation(clock)

    @extend_schema_field(int_list_field(allow_gaps=True))
    def get_owners(self, match: Match) -> list[int | None]:
        return [seat.player.owner_id if seat.player else None for seat in match.seating]

    def get_accepted(self, match: Match) -> list[bool]:
        return [seat.accepted for seat in match.seating]

    @extend_schema_field(serializers.ListField(child=choice(Ending, allow_null=True)))
    def get_left(self, match: Match) -> list[str | None]:
        return [seat.left or None for seat in match.seating]

    def get_paused(self, match: Match) -> bool:
        return match.paused_at is not None

    def get_ready(self, match: Match) -> list[bool]:
        return [seat.ready or match.is_bot(seat.number) for seat in match.seating]

    @extend_schema_field(ProposalSerializer(allow_null=True))
    def get_proposal(self, match: Match) -> Any:
        said, players = match.proposal, match.player_ids
        return said and {
            "by": players[said["seat"]],
            "at": said["at"],
            "waiting_for": [players[seat] for seat in agreed_times.seats_yet_to_agree(match, said)],
        }

    @extend_schema_field(ReportSerializer(allow_null=True))
    def get_report(self, match: Match) -> Any:
        said, players = match.report, match.player_ids
        if said is None:
            return None
        waiting_for = [players[seat] for seat in result_reports.seats_yet_to_agree(match, said)]
        shown = _claim_data(match, said) | {
            "waiting_for": waiting_for,
            "disputed": said["disputed"],
        }
        if said["disputed"]:
            shown["claims"] = [_claim_data(match, claim) for claim in result_reports.claims(match)]
        return shown

    def to_representation(self, instance: Match) -> dict[str, Any]:
        shown = repairs.run_with_repair(instance, partial(super().to_representation, instance))
        return shown | {"ending": instance.ending or None}


class MatchSerializer(MatchSummarySerializer):
    view = ViewField(allow_null=True, help_text="Null before the start, and over the board.")
    ids = PositionIdsSerializer(
        source="position_ids",
        allow_null=True,
        help_text="Of the position in `view`. Null after the end, and in a game with no such IDs.",
    )
    built_in_bot = serializers.BooleanField(
        help_text="The engine is missing or failed, so the built-in bot made a bot's last decision."
    )
    has_tutor = serializers.SerializerMethodField(help_text="Its player may ask for hints.")
    actions = serializers.ListField(
        child=serializers.CharField(), help_text="What `to_act` may send now."
    )

    example = MatchSummarySerializer.example | {
        "view": ViewSerializer.example,
        "ids": PositionIdsSerializer.example,
        "built_in_bot": False,
        "has_tutor": False,
        "actions": ["24/13", "24/18 13/8", "24/18 8/3", "13/7 13/8", "13/7 8/3", "13/2", "8/2 8/3"],
    }

    def get_has_tutor(self, match: Match) -> bool:
        return tutor.has_tutor(match)

    def to_representation(self, instance: Match) -> dict[str, Any]:
        return vars(instance).get(_SHOWN) or super().to_representation(instance)


def keep_shown(match: Match) -> None:
    """Serialize a match once for all who are shown it. Nothing may change it afterwards."""
    vars(match)[_SHOWN] = shared_serializer(MatchSerializer).to_representation(match)


class EventSerializer(ObjectSerializer):
    version = serializers.IntegerField()
    kind = choice(EventKind)
    player = serializers.IntegerField(source="player_id", allow_null=True)
    seat = serializers.IntegerField(allow_null=True)
    action = serializers.CharField(source="text")
    shifts = serializers.ListField(
        child=int_list_field(),
        allow_null=True,
        help_text="Each piece that it moved, in order: [seat, from, to] by that seat's numbering.",
    )
    at = serializers.DateTimeField()

    example: dict[str, Any] = {
        "version": 1,
        "kind": "chance",
        "shifts": None,
        "player": None,
        "seat": None,
        "action": "opening 6-5",
        "at": WHEN,
    }


class StepSerializer(serializers.Serializer):
    source = serializers.IntegerField(help_text="The mover's own point; 25 is the bar.")  # type: ignore[assignment]
    target = serializers.IntegerField(help_text="0 is off the board.")
    die = serializers.IntegerField(help_text="One number, the sum of several, or 0.")
    hits = serializers.BooleanField()
    leads_to = serializers.IntegerField(help_text="An index into `drafts`.")
    also = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="What else moves, such as a piece that is hit: [seat, from, to].",
    )
    label = serializers.CharField(  # type: ignore[assignment]
        allow_null=True, help_text="In words, where its two places do not say it all."
    )

    example: dict[str, Any] = {
        "source": 25,
        "target": 20,
        "die": 5,
        "hits": True,
        "leads_to": 0,
        "also": [[1, 5, 25]],
        "label": None,
    }


class DraftSerializer(serializers.Serializer):
    dice = serializers.ListField(child=serializers.IntegerField(), help_text="Not used yet.")
    steps = StepSerializer(many=True, help_text="Those that can still complete a legal play.")
    play = serializers.CharField(allow_null=True, help_text="What to send, once it is whole.")
    owner = serializers.IntegerField(
        allow_null=True, help_text="The seat whose pieces move, if they are a partner's."
    )


@extend_schema_field(DraftSerializer(many=True))
class DraftsField(serializers.Field):
    """A field that passes drafts on unconverted, and is documented by `DraftSerializer`.

    A crowded double has thousands, too many to run through serializers.
    """

    def to_representation(self, value: Any) -> Any:
        return msgspec.to_builtins(value)
