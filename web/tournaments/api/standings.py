"""API routes for a tournament's bracket and standings."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import zip_longest
from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from games.models import Ending, Play, Status
from tournaments.formats.bracket import (
    DrawLine,
    FilledSlot,
    Gap,
    Side,
    Slot,
    Source,
    WinnerOf,
)
from tournaments.models import Tournament
from tournaments.services.state import SlotMatch, TournamentState
from web.core.api.access import Access
from web.core.api.bodies import choice
from web.core.api.claims import own_event
from web.core.api.downloads import csv_response, csv_response_schema
from web.core.api.operation import Endpoint, Operation
from web.core.api.paging import Page
from web.core.api.serializers import DictSerializer
from web.tournaments.serializers import (
    StandingSerializer,
    TeamSerializer,
    bracket_field,
    standing_rows,
    team_data,
)

_COLUMNS = ("place", "name", "wins", "losses", "byes", "missed", "points", "withdrawn")
_SCORES = ("played", "points_for", "points_against", "difference")


class QualifierSerializer(serializers.Serializer):
    bracket = serializers.CharField(help_text="The group, or `main` for the rounds of a Swiss.")
    place = serializers.IntegerField()


class SideSerializer(DictSerializer):
    entry = serializers.IntegerField(allow_null=True)
    player = serializers.IntegerField(allow_null=True, help_text="Null for a bye or if undecided.")
    partner = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(allow_null=True)
    bye = serializers.BooleanField()
    withdrawn = serializers.BooleanField()
    winner_of = serializers.CharField(allow_null=True, help_text="The `key` of the slot before.")
    loser_of = serializers.CharField(allow_null=True)
    qualifier = QualifierSerializer(
        allow_null=True, help_text="In a knockout that follows a table."
    )

    example: dict[str, Any] = TeamSerializer.example | {
        "winner_of": None,
        "loser_of": None,
        "qualifier": None,
        "withdrawn": False,
        "bye": False,
    }


class SlotSerializer(DictSerializer):
    key = serializers.CharField()
    bracket = serializers.CharField()
    round = serializers.IntegerField()
    last_round = serializers.IntegerField(allow_null=True, help_text="Its bracket's; not in lives.")
    position = serializers.IntegerField(help_text="From 1, top to bottom in its round.")
    length = serializers.IntegerField()
    sides = SideSerializer(many=True)
    winner = serializers.IntegerField(allow_null=True)
    match = serializers.IntegerField(
        allow_null=True, help_text="Null for a bye, and outside `main` until both sides are known."
    )
    status = choice(Status, allow_null=True, help_text="The match's.")
    score = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text="Once finished, as in `sides`. A side that left a larger table has none.",
    )
    live_score = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text="While it is played online.",
    )
    places = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text="With a `table_size` above 2: once finished, as in `sides`.",
    )
    walkover = serializers.BooleanField()
    table = serializers.IntegerField(allow_null=True)

    example: dict[str, Any] = {
        "key": "main-1-1",
        "bracket": "main",
        "round": 1,
        "last_round": 5,
        "position": 1,
        "length": 5,
        "sides": [
            SideSerializer.example,
            SideSerializer.example | dict.fromkeys(TeamSerializer.example) | {"bye": True},
        ],
        "winner": 3,
        "match": None,
        "status": None,
        "score": None,
        "live_score": None,
        "places": None,
        "walkover": False,
        "table": None,
    }


class BracketFilter(serializers.Serializer):
    bracket = bracket_field("Only this one.")
    round = serializers.IntegerField(min_value=1, required=False)


def _slot_row(state: TournamentState, filled: FilledSlot) -> dict[str, Any]:
    slot, paired = filled.slot, state.pairings.get(filled.slot.key)
    sides = zip_longest(filled.sides, slot.sources)
    score = _score(paired, filled) if paired else None
    is_live = paired and paired.status == Status.PLAYING and paired.play == Play.ONLINE
    return slot._asdict() | {
        "key": slot.key,
        "last_round": state.format.brackets.get(slot.bracket) or None,
        "length": paired.length if paired else state.length_of(slot.in_round),
        "sides": [
            _side_data(state, side, source) | {"qualifier": _qualifier(state, slot, source)}
            for side, source in sides
        ],
        "winner": _side_data(state, filled.winner)["player"],
        "match": paired and paired.match_id,
        "status": paired and paired.status,
        "score": score if paired and paired.is_finished else None,
        "live_score": score if is_live else None,
        "places": _by_side(filled, filled.places) if filled.places else None,
        "walkover": bool(paired and paired.ending == Ending.WALKOVER),
        "table": paired and paired.table,
    }


def _score(paired: SlotMatch, filled: FilledSlot) -> list[int | None] | None:
    if not paired.score:
        return None
    return _by_side(filled, dict(zip(paired.entries, paired.score, strict=False)))


def _by_side(filled: FilledSlot, by_entry: Mapping[Any, int]) -> list[int | None]:
    return [by_entry.get(side) for side in filled.sides]


def _side_data(state: TournamentState, side: Side, source: Source | None = None) -> dict[str, Any]:
    feeder = None if source is None or isinstance(source, DrawLine) else source.slot
    return team_data(None if isinstance(side, Gap) else state.entries[side]) | {
        "bye": side is Gap.BYE,
        "withdrawn": side in state.withdrawn,
        "winner_of": feeder if isinstance(source, WinnerOf) else None,
        "loser_of": None if isinstance(source, WinnerOf) else feeder,
    }


def _qualifier(state: TournamentState, slot: Slot, source: Source | None) -> dict[str, Any] | None:
    if not isinstance(source, DrawLine):
        return None
    found = state.format.qualifier_on(slot.bracket, source.number)
    return {"bracket": found[0], "place": found[1]} if found else None


def _with_difference(record: dict[str, Any]) -> dict[str, Any]:
    return record | {"difference": record["points_for"] - record["points_against"]}


class Bracket(Endpoint):
    @Operation(
        "get_bracket",
        "Read the bracket",
        Access.READER,
        claims=own_event,
        query=BracketFilter,
        returns=Page(SlotSerializer),
    )
    def get(
        self, request: Request, tournament_id: int, query: dict[str, Any]
    ) -> list[dict[str, Any]]:
        """The pairings of any format, round by round, byes included. Empty before the draw."""
        state = TournamentState.load(Tournament.objects.get(pk=tournament_id))
        return [
            _slot_row(state, filled)
            for filled in state.bracket
            if all(getattr(filled.slot, name) == wanted for name, wanted in query.items())
        ]


class Standings(Endpoint):
    @Operation(
        "get_standings",
        "Read the standings",
        Access.READER,
        claims=own_event,
        returns=Page(StandingSerializer),
    )
    def get(self, request: Request, tournament_id: int) -> list[dict[str, Any]]:
        """Best first. A row is an entry, so a player who re-entered has several."""
        return standing_rows(TournamentState.load(Tournament.objects.get(pk=tournament_id)))


class StandingsFile(Endpoint):
    @Operation(
        "export_standings",
        "Export the standings",
        Access.READER,
        returns=csv_response_schema(
            [*_COLUMNS, "head_to_head", *_SCORES], "1,Ana,4,0,0,0,4,false,1,4,20,9,11"
        ),
    )
    def get(self, request: Request, tournament_id: int) -> HttpResponse:
        """With a column for each tie-break, and for the place in each bracket.

        A round robin or groups also have `played`, `points_for`, `points_against` and `difference`.
        Once a play-off or a knockout has a result, columns such as `wins in table` leave it out.
        """
        state = TournamentState.load(Tournament.objects.get(pk=tournament_id))
        rows = standing_rows(state)
        scores = list(_SCORES) if state.tournament.format_class.is_all_play_all else []
        if scores and any(row["table"] and row["table"].losses != row["losses"] for row in rows):
            scores += [f"{name} in table" for name in ("wins", "losses", *_SCORES)]
        for row in rows:
            row |= _with_difference(row) | row["tiebreaks"]
            if row["table"]:
                in_table = _with_difference(asdict(row["table"]))
                row |= {f"{name} in table": value for name, value in in_table.items()}
            row |= {f"place in {name}": place for name, place in row["brackets"].items()}
        terms = [term for row in rows for term in row["tiebreaks"]]
        places = sorted(f"place in {name}" for row in rows for name in row["brackets"])
        columns = list(dict.fromkeys([*_COLUMNS, *terms, *places, *scores]))
        cells = ([row.get(column) for column in columns] for row in rows)
        return csv_response(f"standings-{tournament_id}.csv", columns, cells)
