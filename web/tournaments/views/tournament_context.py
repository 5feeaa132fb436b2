"""`TournamentContext`, from which all of a tournament's pages are rendered."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

from django.utils.translation import gettext as _

from games.rules.compatibility import why_engine_cannot_judge, why_not_exportable
from tournaments.services import rooms
from web.client import api
from web.client.calls import ListCall
from web.client.types import (
    EntryData,
    PlayerData,
    PotData,
    StandingData,
    TournamentData,
    WaitingEntryData,
)
from web.core.views.viewer import Viewer
from web.tournaments.views import rules, terms
from web.tournaments.views.bracket_cells import BracketCell, cells_of
from web.tournaments.views.cache import cache_for

T = TypeVar("T")


class TournamentContext:
    """One tournament as a viewer sees it. What all viewers share is read once a revision."""

    def __init__(self, viewer: Viewer, tournament_id: int, for_the_room: bool = False) -> None:
        """Check the viewer's access, and load the tournament.

        With `for_the_room`, as on a TV or on paper, no entry is marked as the viewer's.
        """
        claim = None if for_the_room else viewer.claim_in(tournament_id)
        self.is_by_claim = bool(claim and claim.is_active)
        self.own_id = None if for_the_room else viewer.id
        if claim and self.is_by_claim:
            self.own_id = claim.player_id
        self.viewer = viewer
        call = api.get_tournament(tournament_id)
        viewer.require_access(call)
        self.cache = cache_for(tournament_id)
        self.data = self.cache.read("tournament", lambda: viewer.get(call))
        self.options = self.data["options"]
        self.format = terms.format_of(self.data)
        self.has_large_tables = terms.has_large_tables(self.data)
        game = self.data["variant"], self.data["game_options"]
        self.can_be_analysed = why_engine_cannot_judge(*game) is None
        self.has_mat_files = why_not_exportable(*game) is None
        self.is_staff = viewer.directs(self.data)

    def shared(self, make: Callable[["TournamentContext"], T]) -> T:
        """Return `make(self)`, cached for all viewers. It must not depend on who is looking."""
        return self.cache.get_or_set(make, lambda: make(self))

    def rows(self, operation: Callable[[int], ListCall[T]]) -> list[T]:
        """Return one of the tournament's lists, which are the same for whoever may read it."""
        return self.cache.read(operation, lambda: self.viewer.all(operation(self.data["id"])))

    @property
    def game(self) -> str:
        return terms.game_name(self.data)

    @property
    def summary(self) -> str:
        return self.cache.get_or_set("summary", partial(terms.summary_line, self.data))

    @property
    def how_it_is_won(self) -> str:
        return self.cache.get_or_set("how it is won", partial(rules.how_it_is_won, self.data))

    @property
    def is_open(self) -> bool:
        return self.data["status"] == "open"

    @property
    def is_open_to_the_room(self) -> bool:
        return self.cache.read("room", partial(rooms.is_open, self.data["id"]))

    @property
    def is_paired_by_record(self) -> bool:
        return self.format.is_paired_by_record

    @property
    def is_finished(self) -> bool:
        return self.data["status"] == "finished"

    @cached_property
    def entries(self) -> list[EntryData]:
        return self.rows(api.list_entries)

    @cached_property
    def waiting(self) -> list[WaitingEntryData]:
        has_list = self.options.get("max_entries") and not self.is_finished
        return self.rows(api.list_waiting) if has_list else []

    @property
    def waiting_players(self) -> set[int]:
        return {row["player"] for row in self.waiting}

    @property
    def own_wait(self) -> tuple[int, WaitingEntryData] | None:
        """Return the viewer's position on the waiting list, from 1, and their row of it."""
        rows = enumerate(self.waiting if self.own_id else (), start=1)
        own = (each for each in rows if self.own_id in (each[1]["player"], each[1]["partner"]))
        return next(own, None)

    @cached_property
    def standings(self) -> list[StandingData]:
        return [] if self.is_open else self.rows(api.get_standings)

    @cached_property
    def pots(self) -> list[PotData]:
        return self.rows(api.list_pots)

    @cached_property
    def bracket_cells(self) -> list[BracketCell]:
        return self.shared(_bracket_cells)

    @property
    def related(self) -> list[TournamentData]:
        """Return the flights and side events that are played alongside it, and their main event."""
        return self.cache.read("related", self._read_related)

    def _read_related(self) -> list[TournamentData]:
        own_id, main_id = self.data["id"], self.data["split_from"]
        family = self.viewer.all(api.list_tournaments(split_from=main_id or own_id))[::-1]
        if main_id:
            family.insert(0, self.viewer.get(api.get_tournament(main_id)))
        return [other for other in family if other["id"] != own_id]

    @property
    def bot_owners(self) -> dict[int, str]:
        return self.cache.read("bot owners", lambda: self.viewer.bot_owners)

    @property
    def has_fixtures_left(self) -> bool:
        """Return whether a match of a table or a group, as opposed to a bracket, is undecided."""
        return self.shared(_has_fixtures_left)

    @cached_property
    def own_entries(self) -> list[EntryData]:
        """Return the viewer's entries. There is more than one after a re-entry."""
        return self.shared(_entries_by_player).get(self.own_id, []) if self.own_id else []

    @cached_property
    def own_entry_ids(self) -> set[int]:
        return {entry["id"] for entry in self.own_entries}

    @cached_property
    def own_cells(self) -> list[BracketCell]:
        own = self.own_entry_ids
        return [cell for cell in self.bracket_cells if not own.isdisjoint(cell.entries)]

    @property
    def own_entry(self) -> EntryData | None:
        """Return the viewer's latest entry, preferring one that has not been withdrawn."""
        latest_first = reversed(self.own_entries)
        return min(latest_first, key=lambda entry: entry["withdrawn"], default=None)

    @property
    def has_own_fixtures(self) -> bool:
        """Return whether the viewer plays in this league, and so has a page of matches to play."""
        is_under_way = self.options.get("league") and self.data["status"] == "running"
        return bool(is_under_way and self.own_entry and not self.is_by_claim)

    @cached_property
    def own_bots(self) -> list[tuple[PlayerData, EntryData | None]]:
        """Return the viewer's bots that are entered or can be, each with its latest entry."""
        if self.is_finished or self.data["play"] != "online" or not self.own_id:
            return []
        entries = {entry["player"]: entry for entry in self.entries}
        takes_bots = self.is_open and self.options["self_sign_up"] and self.options["members_bots"]
        return [
            (bot, entries.get(bot["id"]))
            for bot in self.viewer.all(api.list_bots(self.own_id))
            if bot["id"] in entries or (takes_bots and bot["membership"] == "approved")
        ]

    @cached_property
    def winners(self) -> list[StandingData]:
        if not self.is_finished or self.data["ending"] == "cancelled":
            return []
        return [row for row in self.standings if row["place"] == 1 and row["still_in"]]

    @property
    def honours(self) -> list[tuple[str, StandingData]]:
        """Return the titles besides first place, such as runner-up, that one entry holds alone."""
        rows = [row for row in self.standings if not row["forfeited"]]
        consolation = [row for row in rows if row["brackets"].get("consolation") == 1]
        holders = [
            (_("Runner-up"), [row for row in rows if row["place"] == 2]),
            # Whoever wins a consolation is third.
            (_("Third"), [] if consolation else [row for row in rows if row["place"] == 3]),
            (_("Consolation"), consolation),
            (_("Last chance"), [row for row in rows if row["brackets"].get("last_chance") == 1]),
        ]
        return [(title, held[0]) for title, held in holders if len(held) == 1]


def _has_fixtures_left(tournament: TournamentContext) -> bool:
    return any(not (cell.code or cell.is_decided) for cell in tournament.bracket_cells)


def _entries_by_player(tournament: TournamentContext) -> dict[int, list[EntryData]]:
    found: dict[int, list[EntryData]] = {}
    for entry in tournament.entries:
        for player in filter(None, (entry["player"], entry["partner"])):
            found.setdefault(player, []).append(entry)
    return found


def _bracket_cells(tournament: TournamentContext) -> list[BracketCell]:
    return cells_of(tournament.data, tournament.rows(api.get_bracket))
