from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from aftergame.api.core.access import Access, caller
from aftergame.api.core.bodies import Body, choice, id_field
from aftergame.api.core.operation import Endpoint, Operation
from aftergame.api.core.paging import Page
from aftergame.api.games.matches import Confirmation, Terms
from aftergame.api.tournaments.shapes import (
    EntrySerializer,
    KnockoutOptions,
    SlotSerializer,
    StandingSerializer,
    TournamentSerializer,
    shown_tournaments,
    slot_rows,
    standing_rows,
)
from club.names import MAX_NAME_LENGTH
from games.models import Play
from games.rules.catalog import MAX_LENGTH
from tournaments.models import Entry, Format, Stage, Tournament
from tournaments.services import directing, results
from tournaments.services.sheet import Sheet


class NewTournament(Terms):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    format = choice(Format, default=Format.KNOCKOUT.value)
    options = KnockoutOptions(required=False)


class TournamentChanges(Body):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    length = serializers.IntegerField(min_value=1, max_value=MAX_LENGTH, required=False)
    play = choice(Play, required=False)
    rated = serializers.BooleanField(required=False)
    options = KnockoutOptions(required=False)


class NewEntry(Body):
    player = id_field()


class TournamentFilter(serializers.Serializer):
    status = choice(Stage, required=False)


class Tournaments(Endpoint):
    @Operation(
        "list_tournaments",
        "List tournaments",
        Access.READER,
        query=TournamentFilter,
        returns=Page(TournamentSerializer, ("-id",)),
    )
    def get(self, request: Request, query: dict[str, Any]) -> QuerySet[Tournament]:
        """Newest first."""
        return shown_tournaments().filter(**query)

    @Operation(
        "create_tournament",
        "Make a tournament",
        Access.DIRECTOR,
        body=NewTournament,
        returns=TournamentSerializer,
        status=201,
    )
    def post(self, request: Request, body: dict[str, Any]) -> Tournament:
        return shown_tournaments().get(pk=directing.create_tournament(**body).pk)


class OneTournament(Endpoint):
    @Operation("get_tournament", "Read a tournament", Access.READER, returns=TournamentSerializer)
    def get(self, request: Request, tournament_id: int) -> Tournament:
        return shown_tournaments().get(pk=tournament_id)

    @Operation(
        "change_tournament",
        "Change a tournament",
        Access.DIRECTOR,
        body=TournamentChanges,
        returns=TournamentSerializer,
        refusals={409: "already_started"},
    )
    def patch(self, request: Request, tournament_id: int, body: dict[str, Any]) -> Tournament:
        """After the draw, only its name."""
        directing.change_tournament(tournament_id, **body)
        return shown_tournaments().get(pk=tournament_id)

    @Operation(
        "delete_tournament",
        "Delete a tournament that has not started",
        Access.DIRECTOR,
        status=204,
        refusals={409: "already_started"},
    )
    def delete(self, request: Request, tournament_id: int) -> None:
        directing.delete_tournament(tournament_id)


class Entries(Endpoint):
    @Operation(
        "list_entries", "List the entries", Access.READER, returns=Page(EntrySerializer, ("id",))
    )
    def get(self, request: Request, tournament_id: int) -> QuerySet[Entry]:
        return Tournament.objects.get(pk=tournament_id).entries.select_related("player")

    @Operation(
        "enter_tournament",
        "Enter a player",
        Access.MEMBER,
        body=NewEntry,
        returns=EntrySerializer,
        status=201,
        refusals={
            403: "forbidden",
            409: "already_entered already_started",
            422: "unknown_player spectator tournament_full",
        },
    )
    def post(self, request: Request, tournament_id: int, body: dict[str, Any]) -> Entry:
        """A director enters anyone; a player enters themselves."""
        return directing.enter(tournament_id, body["player"], caller(request))


class OneEntry(Endpoint):
    @Operation(
        "withdraw",
        "Withdraw an entry",
        Access.MEMBER,
        status=204,
        refusals={403: "forbidden", 409: "already_finished"},
    )
    def delete(self, request: Request, tournament_id: int, entry_id: int) -> None:
        """For that player or a director.

        After the draw the leaver's opponent gets an unrated walkover, but an online match in
        which the leaver has already moved is conceded, and rated.
        """
        directing.withdraw(tournament_id, entry_id, caller(request))


class Reinstate(Endpoint):
    @Operation(
        "reinstate",
        "Undo a withdrawal",
        Access.DIRECTOR,
        body=Confirmation,
        returns=EntrySerializer,
        refusals={409: "would_void"},
    )
    def post(
        self, request: Request, tournament_id: int, entry_id: int, body: dict[str, Any]
    ) -> Entry:
        """A walkover that the leaver lost is voided, and that match is played after all."""
        return results.reinstate(tournament_id, entry_id, caller(request), **body)


class Start(Endpoint):
    @Operation(
        "start_tournament",
        "Make the draw and start",
        Access.DIRECTOR,
        returns=TournamentSerializer,
        refusals={409: "already_started too_few_entries"},
    )
    def post(self, request: Request, tournament_id: int) -> Tournament:
        """From then on each match starts as soon as both its players are known."""
        return shown_tournaments().get(pk=directing.start(tournament_id).pk)


class Bracket(Endpoint):
    @Operation("get_bracket", "Read the bracket", Access.READER, returns=Page(SlotSerializer))
    def get(self, request: Request, tournament_id: int) -> list[dict[str, Any]]:
        """Round by round, byes included. Empty before the draw."""
        return slot_rows(Sheet.load(Tournament.objects.get(pk=tournament_id)))


class Standings(Endpoint):
    @Operation(
        "get_standings", "Read the standings", Access.READER, returns=Page(StandingSerializer)
    )
    def get(self, request: Request, tournament_id: int) -> list[dict[str, Any]]:
        """Best first."""
        return standing_rows(Sheet.load(Tournament.objects.get(pk=tournament_id)))
