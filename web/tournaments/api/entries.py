"""API routes that enter, check in and withdraw players, singly or from a list of names."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from club.models import Scope
from club.names import MAX_NAME_LENGTH
from club.services.audit_log import MAX_REASON_LENGTH
from common.errors import Malformed
from games.bots.situation import Level
from ratings.spreadsheets.entrants import read_entrants
from ratings.spreadsheets.limited_reader import read_within_limits
from ratings.spreadsheets.source import SourceFile
from tournaments.models import Entry, Tournament
from tournaments.services import admission, entry_lists, substitutes, withdrawals
from tournaments.services.admission import Admission
from web.core.api.access import Access, caller
from web.core.api.bodies import Explained, choice, id_field
from web.core.api.claims import own_event
from web.core.api.operation import Endpoint, Operation
from web.core.api.paging import Page
from web.core.api.serializers import Finding, ObjectSerializer
from web.imports.api.imports import refusing_bad_files
from web.imports.serializers import TableFile
from web.matches.api.bodies import Correction

BREAK_UP_HELP = "After the draw: break up matches that have been called, if there is no other room."


class EntrySerializer(ObjectSerializer):
    id = serializers.IntegerField()
    player = serializers.IntegerField(source="player_id")
    partner = serializers.IntegerField(source="partner_id", allow_null=True)
    name = serializers.CharField()
    owner = serializers.IntegerField(
        source="player.owner_id", allow_null=True, help_text="Who runs it, if it is a member's bot."
    )
    re_entry = serializers.IntegerField(help_text="How many entries of theirs came before it.")
    checked_in = serializers.BooleanField()
    withdrawn = serializers.BooleanField()
    sits_out = serializers.ListField(
        child=serializers.IntegerField(), help_text="The rounds of a Swiss that they sit out."
    )
    waited = serializers.BooleanField(help_text="It was given a place from the waiting list.")

    example: dict[str, Any] = {
        "id": 21,
        "player": 3,
        "name": "Ana",
        "partner": None,
        "owner": None,
        "re_entry": 0,
        "checked_in": True,
        "withdrawn": False,
        "sits_out": [],
        "waited": False,
    }


class LatecomerSerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    match = serializers.IntegerField(allow_null=True, help_text="Null until they have an opponent.")
    opponent_name = serializers.CharField(
        source="opponent_names", allow_null=True, help_text="At a larger table, all of them."
    )
    table = serializers.IntegerField(allow_null=True)

    example: dict[str, Any] = {
        "entry": 21,
        "name": "Ana",
        "match": 57,
        "opponent_name": "Ben",
        "table": 4,
    }


class AdmissionSerializer(EntrySerializer):
    latecomer = LatecomerSerializer(
        allow_null=True, help_text="Their first match, if this put them into a draw already made."
    )

    example = EntrySerializer.example | {"latecomer": LatecomerSerializer.example}

    def to_representation(self, instance: Admission) -> dict[str, Any]:
        latecomer = instance.latecomer and LatecomerSerializer(instance.latecomer).data
        return {**EntrySerializer(instance.entry).data, "latecomer": latecomer}


class Arrival(Explained):
    confirm = serializers.BooleanField(default=False, help_text=BREAK_UP_HELP)

    example = {"confirm": True}


class NewEntry(Arrival):
    player = id_field()
    partner = id_field(required=False, allow_null=True, help_text="In doubles.")
    checked_in = serializers.BooleanField(default=False, help_text="Check in at the same time.")

    example = {"player": 3}


class NewBotEntry(Arrival):
    level = choice(Level)

    example = {"level": "casual"}


class OtherPlayers(Explained):
    """Give `player` and `partner`, or else `name` and `partner_name`."""

    player = id_field(required=False)
    partner = id_field(required=False, allow_null=True, help_text="In doubles.")
    name = serializers.CharField(
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="From a director, a name that the club does not have becomes a new player.",
    )
    partner_name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    guest = serializers.BooleanField(required=False, help_text="A new player is an unrated guest.")
    new_player = serializers.BooleanField(
        required=False, help_text="A new name is none of the players that `similar_name` named."
    )

    example = {"player": 7, "reason": "The other Ana."}

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        by_name = body.keys() & {"name", "partner_name", "guest", "new_player"}
        if by_name and body.keys() & {"player", "partner"}:
            raise Malformed(
                "player", _("Give the players by their ids or by their names, not both.")
            )
        if (needed := "name" if by_name else "player") not in body:
            raise Malformed(needed, _("This field is required."))
        return body


class Why(serializers.Serializer):
    reason = serializers.CharField(
        max_length=MAX_REASON_LENGTH, required=False, help_text="For the audit log."
    )


class Entries(Endpoint):
    @Operation(
        "list_entries",
        "List the entries",
        Access.READER,
        claims=own_event,
        returns=Page(EntrySerializer, ("id",)),
    )
    def get(self, request: Request, tournament_id: int) -> QuerySet[Entry]:
        entries = Tournament.objects.get(pk=tournament_id).entries
        shown = [each.name for each in Entry._meta.concrete_fields]
        return entries.select_related("player", "partner").only(
            *shown, "player__name", "player__owner", "partner__name"
        )

    @Operation(
        "enter_tournament",
        "Enter a player",
        Access.MEMBER,
        scope=Scope.PLAY,
        body=NewEntry,
        returns=AdmissionSerializer,
        status=201,
        refusals={
            403: "forbidden",
            409: "already_entered already_started already_finished no_room no_re_entry "
            "in_another_division would_break_up",
            422: "unknown_player spectator suspended tournament_full wrong_team same_player_twice "
            "cannot_draw members_bot",
        },
    )
    def post(self, request: Request, tournament_id: int, body: dict[str, Any]) -> Admission:
        """A player enters themselves or their bot, until the draw. A director enters anyone.

        After the draw that is a late entry or, for a player who is out, a re-entry.
        Nobody is redrawn, and a called match is broken up only with `confirm`.
        """
        return admission.enter(tournament_id, caller(request), **body)


class BotEntry(Endpoint):
    @Operation(
        "enter_bot",
        "Enter a house bot",
        Access.STAFF,
        body=NewBotEntry,
        returns=AdmissionSerializer,
        status=201,
        refusals={
            409: "already_finished no_room would_break_up",
            422: "house_bot tournament_full cannot_draw",
        },
    )
    def post(self, request: Request, tournament_id: int, body: dict[str, Any]) -> Admission:
        """For an online tournament. It needs no check-in, and after the draw it is a latecomer.

        The club gets another bot of that level if it has none that is not entered yet.
        """
        return admission.enter_bot(tournament_id, caller(request), **body)


class EntryDetail(Endpoint):
    @Operation(
        "replace_players",
        "Put someone else in an entry's place",
        Access.STAFF,
        body=OtherPlayers,
        returns=EntrySerializer,
        refusals={
            409: "in_another_division already_entered already_finished round_begun similar_name",
            422: "unknown_player spectator suspended wrong_team same_player_twice members_bot",
        },
    )
    def patch(
        self, request: Request, tournament_id: int, entry_id: int, body: dict[str, Any]
    ) -> Entry:
        """For a wrong name or a substitute, until one of the entry's matches has begun."""
        if "name" in body:
            return substitutes.replace_by_name(tournament_id, entry_id, caller(request), **body)
        return admission.replace_players(tournament_id, entry_id, caller(request), **body)

    @Operation(
        "withdraw",
        "Withdraw an entry",
        Access.MEMBER,
        scope=Scope.PLAY,
        query=Why,
        status=204,
        refusals={403: "forbidden", 409: "already_finished match_under_way"},
    )
    def delete(
        self, request: Request, tournament_id: int, entry_id: int, query: dict[str, Any]
    ) -> None:
        """For that player, a bot's owner or a director.

        After the draw the leaver's opponents get unrated walkovers, but an online match in
        which the leaver has already moved is conceded, and rated.
        """
        withdrawals.withdraw(tournament_id, entry_id, caller(request), **query)


class CheckIn(Endpoint):
    @Operation(
        "check_in",
        "Check in",
        Access.MEMBER,
        scope=Scope.PLAY,
        claims=own_event,
        body=Arrival,
        returns=AdmissionSerializer,
        refusals={
            403: "forbidden",
            409: "already_started already_finished no_room would_break_up in_another_division",
            422: "cannot_draw tournament_full spectator suspended",
        },
    )
    def post(
        self, request: Request, tournament_id: int, entry_id: int, body: dict[str, Any]
    ) -> Admission:
        """For that player, a bot's owner or a director.

        After the draw it is a late entry, for a director.
        """
        return admission.check_in(tournament_id, entry_id, caller(request), is_here=True, **body)

    @Operation(
        "check_out",
        "Undo a check-in",
        Access.MEMBER,
        scope=Scope.PLAY,
        claims=own_event,
        returns=EntrySerializer,
        refusals={403: "forbidden", 409: "already_started already_finished"},
    )
    def delete(self, request: Request, tournament_id: int, entry_id: int) -> Entry:
        return admission.check_in(tournament_id, entry_id, caller(request), is_here=False).entry


class Reinstate(Endpoint):
    @Operation(
        "reinstate",
        "Undo a withdrawal",
        Access.STAFF,
        body=Correction,
        returns=EntrySerializer,
        refusals={409: "would_void would_change"},
    )
    def post(
        self, request: Request, tournament_id: int, entry_id: int, body: dict[str, Any]
    ) -> Entry:
        """The walkovers that it gave away are voided, and those matches are played after all."""
        return withdrawals.reinstate(tournament_id, entry_id, caller(request), **body)


class NamesFile(TableFile):
    max_bytes = 2**20

    checked_in = serializers.BooleanField(default=False, help_text="Check in those it enters.")
    guests = serializers.BooleanField(default=False, help_text="New players are unrated guests.")
    confirm = serializers.BooleanField(default=False, help_text=BREAK_UP_HELP)
    corrections = serializers.JSONField(
        binary=True,
        required=False,
        help_text='As JSON, who is meant by a name: {"Anna": "Ana"}. "" leaves its row out.',
    )

    example = {"file": "1. Ana\n2. Benn\n", "dry_run": True}

    def validate_corrections(self, meant: Any) -> Any:
        if not (isinstance(meant, dict) and all(isinstance(name, str) for name in meant.values())):
            raise serializers.ValidationError(
                _("Give names for names, such as %(example)s.") % {"example": '{"Anna": "Ana"}'}
            )
        return meant


class ListedNameSerializer(serializers.Serializer):
    row = serializers.IntegerField(help_text="Partners share one.")
    name = serializers.CharField()
    player = serializers.IntegerField(source="player.pk", allow_null=True)
    status = choice(entry_lists.NameStatus, help_text="`entered` and `repeated` are passed over.")
    similar = serializers.ListField(
        child=serializers.CharField(),
        help_text="The players, or new names higher up the list, whom a new name may stand for.",
    )
    like = serializers.CharField(allow_null=True, help_text="The closest of those.")


class EntryListSerializer(serializers.Serializer):
    entered = serializers.IntegerField(help_text="By this request; 0 in a dry run.")
    waiting = serializers.IntegerField(help_text="Likewise, put on the waiting list.")
    names = ListedNameSerializer(many=True)
    latecomers = LatecomerSerializer(many=True, help_text="Those entered after the draw.")
    problems = Finding(source="problems.listed", many=True, help_text="These stop it.")
    warnings = Finding(source="warnings.listed", many=True, help_text="These do not.")

    example: dict[str, Any] = {
        "entered": 0,
        "waiting": 0,
        "names": [
            {"row": 1, "player": 3, "name": "Ana", "status": "known", "similar": [], "like": None},
            {
                "row": 2,
                "player": None,
                "name": "Benn",
                "status": "new",
                "similar": ["Ben"],
                "like": "Ben",
            },
        ],
        "latecomers": [],
        "problems": [],
        "warnings": [
            {
                "row": 2,
                "column": None,
                "code": "similar_name",
                "message": "Benn is a new player. Did you mean Ben?",
            }
        ],
    }


def _read_names_file(request: Request, body: dict[str, Any]) -> dict[str, Any]:
    tournament = Tournament.objects.get(pk=request.parser_context["kwargs"]["tournament_id"])
    source = SourceFile(body["file"].content, body.get("encoding"), body.get("sheet"))
    with refusing_bad_files():
        return body | {
            "reading": read_within_limits(read_entrants, source, tournament.event_options.doubles)
        }


class EntryList(Endpoint):
    @Operation(
        "enter_list",
        "Enter a list of names",
        Access.STAFF,
        body=NamesFile,
        returns=EntryListSerializer,
        refusals={
            400: "unreadable_file",
            409: "already_finished no_room name_taken would_break_up",
            422: "bad_rows tournament_full cannot_draw",
        },
        prepare=_read_names_file,
    )
    def post(
        self, request: Request, tournament_id: int, body: dict[str, Any]
    ) -> entry_lists.EntryList:
        """Text with a name or a pair on each line, CSV or .xlsx. All are entered, or none.

        A name that the club does not have becomes a new player, if a director sends it.
        One that is nearly another gets a `similar_name` warning, which `corrections` answers:
        with the other name, or with itself if it is a new player.
        """
        given = (tournament_id, caller(request), body["reading"], body.get("corrections", {}))
        if body["dry_run"]:
            return entry_lists.preview(*given)
        choices = {name: body[name] for name in ("checked_in", "guests", "confirm", "reason")}
        return entry_lists.enter_all(*given, **choices)
