"""Serializers for a tournament, and for the terms and options that a director sets.

The routes and the stream share them.
"""

import json
from datetime import datetime
from typing import Any

from django.db.models import Case, Func, IntegerField, OuterRef, Prefetch, QuerySet, Subquery, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from club.names import MAX_NAME_LENGTH
from common.stored_text import translate_stored
from common.wording import join_with_and
from games.models import Play
from games.rules.catalog import MAX_LENGTH, VARIANTS
from tournaments.formats.catalog import FORMATS
from tournaments.formats.option_fields import Option
from tournaments.formats.options import MAX_ENTRIES, MAX_ROUNDS
from tournaments.models import (
    MAX_DESCRIPTION_LENGTH,
    MAX_VENUE_LENGTH,
    Entry,
    Tournament,
    TournamentEnding,
    TournamentStatus,
)
from tournaments.options import OPTIONS, defaults_by_format
from tournaments.services.state import TournamentState
from web.core.api.bodies import Body, ClubTime, choice, id_field
from web.core.api.example_values import ANA, WHEN
from web.core.api.serializers import DictSerializer
from web.matches.api.bodies import ClockTerms

FORMAT_NAMES = list(FORMATS)
MAX_ASSISTANTS = 50
MAX_WEIGHT = 100
_PLAIN_FIELDS = {bool: serializers.BooleanField, datetime: ClubTime}


def length_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_LENGTH, **options)


def weight_field(**options: Any) -> serializers.FloatField:
    return serializers.FloatField(min_value=0, max_value=MAX_WEIGHT, **options)


def bracket_field(help_text: str) -> serializers.CharField:
    return serializers.CharField(max_length=40, required=False, help_text=help_text)


def players_field(least: int, most: int = MAX_ENTRIES, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=id_field(), min_length=least, max_length=most, **options)


def _option_field(option: Option) -> serializers.Field:
    """Return the field that validates a tournament option, and describes it in the schema."""
    shared: dict[str, Any] = {"required": False, "help_text": _option_help(option)}
    if option.is_list:
        return serializers.ListField(child=_value_field(option), max_length=option.most, **shared)
    return _value_field(option, allow_null=option.is_nullable, **shared)


def _value_field(option: Option, **shared: Any) -> serializers.Field:
    if option.choices:
        return choice(option.choices, **shared)
    if option.value_type in (int, float):
        number = serializers.IntegerField if option.value_type is int else serializers.FloatField
        limits: dict[str, Any] = {"min_value": option.least, "max_value": option.most}
        return number(**limits, **shared)
    field: type[serializers.Field] = _PLAIN_FIELDS[option.value_type]
    return field(**shared)


def _option_help(option: Option) -> str:
    defaults = defaults_by_format(option.name)
    sentences = [f"{option.label}.", option.help]
    if len(defaults) < len(FORMATS):
        sentences.append(f"For {join_with_and([f'`{key}`' for key in defaults])}.")
    if option.needs:
        sentences.append(f"Only with `{option.needs}`.")
    if option.play:
        sentences.append(f"Only where `play` is `{option.play}`.")
    sentences.append(f"By default `{json.dumps(option.default)}`.")
    for key, default in defaults.items():
        if default != option.default:
            sentences.append(f"In `{key}`, `{json.dumps(default)}`.")
    return " ".join(filter(None, sentences))


class Options(Body):
    """A tournament has the options of its format."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: _option_field(option) for name, option in OPTIONS.items()}

    def _fault(self, name: str, value: Any) -> str | None:
        if name not in self.fields and any(name in game.options for game in VARIANTS.values()):
            return _("This is an option of the game: send it in `game_options`.")
        return super()._fault(name, value)


class LengthRule(Body):
    length = length_field()
    bracket = bracket_field("Every bracket, if left out.")
    round = serializers.IntegerField(
        min_value=-MAX_ROUNDS,
        max_value=MAX_ROUNDS,
        required=False,
        help_text="-1 is a bracket's last. Every round, if left out.",
    )

    def validate_round(self, number: int) -> int:
        if number == 0:
            raise serializers.ValidationError(_("Rounds count from 1, or back from -1."))
        return number


class Plan(Body):
    """What decides how long a tournament takes."""

    format = choice(FORMATS, required=False)
    variant = choice(VARIANTS, required=False)
    game_options = serializers.DictField(required=False, help_text="Those that `/variants/` lists.")
    length = length_field(required=False)
    lengths = serializers.ListField(
        child=LengthRule(),
        max_length=MAX_ROUNDS,
        required=False,
        help_text="Exceptions to `length`, by bracket and round.",
    )
    play = choice(Play, required=False, help_text="`live` is over the board.")
    options = Options(required=False)
    starts_at = ClubTime(required=False, allow_null=True, help_text="As announced.")


class AllTerms(Plan):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    description = serializers.CharField(
        max_length=MAX_DESCRIPTION_LENGTH, required=False, allow_blank=True, help_text="Plain text."
    )
    venue = serializers.CharField(max_length=MAX_VENUE_LENGTH, required=False, allow_blank=True)
    starts_by_itself = serializers.BooleanField(
        required=False, help_text="The draw is made at `starts_at`, which must be still to come."
    )
    clock = ClockTerms(
        required=False, allow_null=True, help_text="After the draw, for the matches not yet begun."
    )


def tournament_queryset() -> QuerySet[Tournament]:
    """Return all tournaments, with what `TournamentSerializer` reads fetched and annotated."""
    placed_first = Entry.objects.filter(place=1).select_related("player", "partner")
    # Not a join, which would count the entries of every tournament to show a page of them.
    entries = Entry.objects.filter(tournament=OuterRef("id"))
    count = Subquery(entries.values(count=Func("id", function="COUNT")))
    # A list does not load the draws, which are large.
    outdated = When(status=TournamentStatus.RUNNING, then=KT("draw__outdated_round"))
    counted = Tournament.objects.annotate(
        entry_count=count, outdated_round=Cast(Case(outdated), IntegerField())
    )
    return counted.prefetch_related("assistants", Prefetch("entries", placed_first, "placed_first"))


def team_data(entry: Entry | None) -> dict[str, Any]:
    """Return what `TeamSerializer` shows of an entry, with every value None for no entry."""
    if entry is None:
        return dict.fromkeys(("entry", "player", "partner", "name"))
    ids = {"entry": entry.pk, "player": entry.player_id, "partner": entry.partner_id}
    return ids | {"name": entry.name}


class TeamSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    player = serializers.IntegerField()
    partner = serializers.IntegerField(allow_null=True, help_text="In doubles.")
    name = serializers.CharField()

    example: dict[str, Any] = {"entry": 21, **ANA, "partner": None}


class RoundSerializer(serializers.Serializer):
    bracket = serializers.CharField()
    round = serializers.IntegerField()


class StartProblemSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="`too_few_entries`, `cannot_draw` or `start_missed`.")
    detail = serializers.CharField(help_text="For a person to read.")

    def to_representation(self, instance: dict[str, str]) -> dict[str, Any]:
        return super().to_representation(
            instance | {"detail": translate_stored(instance["detail"])}
        )


class TournamentSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    description = serializers.CharField()
    venue = serializers.CharField()
    format = choice(FORMATS)
    variant = serializers.CharField()
    game_options = serializers.DictField(help_text="Those of its matches.")
    length = serializers.IntegerField()
    lengths = LengthRule(many=True)
    play = choice(Play)
    rated = serializers.BooleanField(source="is_rated")
    clock = ClockTerms(allow_null=True)
    options = Options()
    starts_at = serializers.DateTimeField(allow_null=True)
    starts_by_itself = serializers.BooleanField()
    start_due_at = serializers.DateTimeField(
        allow_null=True, help_text="When it will start by itself. Null once that has been tried."
    )
    start_problem = StartProblemSerializer(allow_null=True, help_text="Why it could not.")
    league = serializers.IntegerField(source="league_id", allow_null=True)
    division = serializers.IntegerField(allow_null=True, help_text="In that league, from 1.")
    season = serializers.IntegerField(source="season_id", allow_null=True)
    weight = serializers.FloatField(help_text="Its season points are multiplied by this.")
    split_from = serializers.IntegerField(
        source="split_from_id", allow_null=True, help_text="For a flight or a side event."
    )
    side_event = serializers.BooleanField()
    assistants = serializers.SerializerMethodField()
    status = choice(TournamentStatus)
    adjourned = serializers.BooleanField()
    ending = choice(TournamentEnding, allow_null=True, help_text="If a director ended it.")
    awaiting_approval = serializers.SerializerMethodField()
    round_to_pair_again = serializers.SerializerMethodField(
        help_text="Swiss and lives: a round that was paired before a correction, and has not "
        "begun. Send it to `redraw/` as `round` to pair it again.",
    )
    entry_count = serializers.IntegerField()
    is_full = serializers.SerializerMethodField(
        help_text="It is open and has its `max_entries`, so any more join its waiting list."
    )
    winner = serializers.IntegerField(
        source="winner_id", allow_null=True, help_text="Null if first place is shared or empty."
    )
    winner_name = serializers.SerializerMethodField(help_text="In doubles, the team's.")
    created_at = serializers.DateTimeField()

    example: dict[str, Any] = {
        "id": 4,
        "name": "March Cup",
        "description": "Bring a board if you can.",
        "venue": "The Crown, upstairs",
        "format": "knockout",
        "variant": "backgammon",
        "game_options": {"cube": "double", "scoring": "modern"},
        "length": 5,
        "lengths": [{"bracket": "main", "round": -1, "length": 7}],
        "play": "online",
        "rated": True,
        "clock": {"bank_per_point": 120, "delay": 12},
        "options": {"seeding": "random", "third_place": False, "table_size": 2},
        "starts_at": WHEN,
        "starts_by_itself": False,
        "start_due_at": None,
        "start_problem": None,
        "league": None,
        "division": None,
        "season": 1,
        "weight": 1,
        "split_from": None,
        "side_event": False,
        "assistants": [7],
        "status": "running",
        "adjourned": False,
        "ending": None,
        "awaiting_approval": [],
        "round_to_pair_again": None,
        "entry_count": 23,
        "is_full": False,
        "winner": None,
        "winner_name": None,
        "created_at": WHEN,
    }

    def get_round_to_pair_again(self, tournament: Tournament) -> int | None:
        number: int | None = vars(tournament)["outdated_round"]
        return number if number and tournament.is_yet_to_begin(number) else None

    def get_is_full(self, tournament: Tournament) -> bool:
        cap = tournament.options.get("max_entries")
        is_open = tournament.status == TournamentStatus.OPEN
        return bool(cap and is_open and vars(tournament)["entry_count"] >= cap)

    def get_winner_name(self, tournament: Tournament) -> str | None:
        placed_first: list[Entry] = vars(tournament)["placed_first"]
        return next((e.name for e in placed_first if e.player_id == tournament.winner_id), None)

    def get_assistants(self, tournament: Tournament) -> list[int]:
        return sorted(player.pk for player in tournament.assistants.all())

    @extend_schema_field(RoundSerializer(many=True))
    def get_awaiting_approval(self, tournament: Tournament) -> Any:
        return [{"bracket": name, "round": number} for name, number in tournament.awaiting_approval]

    def to_representation(self, instance: Tournament) -> dict[str, Any]:
        return super().to_representation(instance) | {"ending": instance.ending or None}


class TableRecordSerializer(serializers.Serializer):
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    points_for = serializers.IntegerField()
    points_against = serializers.IntegerField()

    example = {"played": 4, "wins": 4, "losses": 0, "points_for": 20, "points_against": 9}


class StandingSerializer(DictSerializer, TeamSerializer):
    place = serializers.IntegerField(help_text="Shared on a tie. A forfeit can leave first empty.")
    played = serializers.IntegerField(help_text="A walkover is won or lost, but not played.")
    wins = serializers.IntegerField(help_text="Walkovers count; byes do not.")
    losses = serializers.IntegerField(help_text="With the rounds that they `missed`.")
    byes = serializers.IntegerField()
    missed = serializers.IntegerField(help_text="Swiss and lives: rounds before a late entry.")
    sat_out = serializers.IntegerField(help_text="Swiss: rounds that are neither point nor loss.")
    points = serializers.IntegerField(
        allow_null=True,
        help_text="What a table is ranked by. In Swiss, wins and byes. In a round robin or a "
        "group, what the options give for wins and played losses.",
    )
    points_for = serializers.IntegerField(
        help_text="Scored in matches between two, up to each one's length. A walkover, or a "
        "result with no score, adds nothing."
    )
    points_against = serializers.IntegerField()
    table = TableRecordSerializer(
        allow_null=True,
        help_text="In a round robin or a group: the same, without any play-off or knockout.",
    )
    tiebreaks = serializers.DictField(
        child=serializers.IntegerField(),
        help_text="In order. More is better, except for `playoff` and `lot`, which are places.",
    )
    brackets = serializers.DictField(
        child=serializers.IntegerField(), help_text="Their place in each bracket and group."
    )
    still_in = serializers.BooleanField(help_text="Has won the tournament, or still can.")
    withdrawn = serializers.BooleanField()
    annulled = serializers.BooleanField(
        help_text="They left a league early, so their results count in nobody's row."
    )
    forfeited = serializers.BooleanField(
        help_text="They did not turn up, so their place wins no prize and no season points."
    )

    example = TeamSerializer.example | {
        "place": 1,
        **TableRecordSerializer.example,
        "table": None,
        "byes": 0,
        "missed": 0,
        "sat_out": 0,
        "points": 4,
        "tiebreaks": {"buchholz": 9},
        "brackets": {},
        "still_in": True,
        "withdrawn": False,
        "annulled": False,
        "forfeited": False,
    }


def standing_rows(state: TournamentState) -> list[dict[str, Any]]:
    return [
        vars(row)
        | team_data(state.entries[row.entry])
        | {"withdrawn": row.entry in state.withdrawn}
        for row in state.standings
    ]


def load_tournament(tournament_id: int) -> Tournament:
    return tournament_queryset().get(pk=tournament_id)
