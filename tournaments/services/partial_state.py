"""Load only the part of a tournament that a new result can change, so that its size costs little.

It rests on the matches having agreed with the bracket before that result, as `advance` leaves them.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from common.prepared_sql import Placeholder, Prepared
from games.models import Ending, Match, Seat, Status
from tournaments.formats.base import Format, Reach
from tournaments.formats.bracket import FilledSlot, Gap, Results, Round
from tournaments.formats.draw import Draw
from tournaments.formats.fed_slots import StoredSlot
from tournaments.models import Entry, Pairing, Tournament
from tournaments.services.state import (
    SLOT_MATCH_COLUMNS,
    BracketState,
    SlotMatch,
    TournamentState,
    players_with_several_entries,
)


def state_after_result(match: Match) -> BracketState | None:
    """Return as much of the match's tournament as its first result can change, if it has one."""
    pairing: Pairing | None = getattr(match, "pairing", None)
    if pairing is None:
        return None
    [tournament] = _tournament_without_draw(pairing.tournament_id)
    reach = tournament.format_class.reach_of_a_result(pairing.bracket)
    is_plain = not (tournament.ending or tournament.event_options.approve_rounds)
    if is_plain and reach is not Reach.ANYTHING and _an_unfinished_match(tournament.pk):
        if reach is Reach.FED_SLOTS:
            return PartialState(tournament, pairing.slot, _due_but_uncalled(tournament.pk))
        if not _one_due_but_uncalled(tournament.pk):
            return PartialState(tournament, None, [])
    return TournamentState.load(Tournament.objects.get(pk=tournament.pk))


class PartialState(BracketState):
    """The slots that follow from one slot's result, and those whose players wait to be called."""

    def __init__(self, tournament: Tournament, decided: str | None, due: list[Any]) -> None:
        self.tournament = tournament
        self._read: dict[str, SlotMatch | None] = {row[0]: SlotMatch(*row) for row in due}
        self._lengths: dict[Round, int] = {}
        self._slots: list[FilledSlot] = []
        if decided:
            self._slots = self.format.slots_after(decided, self._stored, also=list(self._read))
        keys = (filled.slot.key for filled in self._slots)
        self.pairings = {key: paired for key in keys if (paired := self._pairing(key))}

    @property
    def bracket(self) -> list[FilledSlot]:
        return self._slots

    @cached_property
    def format(self) -> Format:
        [(stored,)] = _draw(self.tournament.pk)
        players = {entry: player for entry, (player, *_) in self._teams.items()}
        results = Results({}, self.withdrawn, players_with_several_entries(players))
        draw = msgspec.convert(stored, Draw, str_keys=True)
        return self.tournament.format_class(self.tournament.format_options, draw, results)

    @cached_property
    def withdrawn(self) -> set[int]:
        return {entry for (entry,) in _withdrawn(self.tournament.pk)}

    def entry(self, entry_id: int) -> Entry:
        [entry] = _entry(entry_id)
        return entry

    def team_of(self, entry_id: int) -> Sequence[int]:
        return [player for player in self._teams[entry_id] if player]

    def length_of(self, of: Round) -> int:
        if of not in self._lengths:
            known = _length_in_round(self.tournament.pk, *of)
            self._lengths[of] = known[0][0] if known else self.length_by_rule(of)
        return self._lengths[of]

    def reload_pairings(self, slots: Iterable[str]) -> None:
        for slot in slots:
            self._read.pop(slot, None)
            if paired := self._pairing(slot):
                self.pairings[slot] = paired

    @cached_property
    def _teams(self) -> Mapping[int, tuple[int, int | None]]:
        return {entry: (player, partner) for entry, player, partner in _teams(self.tournament.pk)}

    def _pairing(self, slot: str) -> SlotMatch | None:
        if slot not in self._read:
            rows = _in_slot(self.tournament.pk, slot)
            self._read[slot] = SlotMatch(*rows[0]) if rows else None
        return self._read[slot]

    def _stored(self, slot: str) -> StoredSlot | None:
        paired = self._pairing(slot)
        if paired is None:
            return None
        top, bottom = (entry or Gap.UNDECIDED for entry in paired.entries)
        return StoredSlot((top, bottom), self.outcome_of(paired) if paired.is_finished else None)


def _pairings(tournament_id: Placeholder) -> QuerySet[Pairing]:
    return Pairing.objects.filter(tournament=tournament_id, replaced=False)


def _matches_in(tournament_id: Placeholder, *statuses: Status) -> QuerySet[Match]:
    """Select by status, and only then by tournament, as a league has thousands of others.

    With a join, a planner could read all the matches in that status again for each pairing.
    """
    event = Pairing.objects.filter(match=OuterRef("id"), replaced=False).values("tournament")
    matches = Match.objects.filter(status__in=statuses).alias(event=Subquery(event))
    return matches.filter(event=tournament_id)


def _uncalled(tournament_id: Placeholder) -> QuerySet[Match]:
    """Select the matches that have all their players, and have not been called."""
    empty_seats = Seat.objects.filter(match=OuterRef("id"), player=None)
    return _matches_in(tournament_id, Status.WAITING).filter(~Exists(empty_seats), called_at=None)


@Prepared
def _tournament_without_draw(tournament_id: Placeholder) -> QuerySet[Tournament]:
    return Tournament.objects.filter(id=tournament_id).defer("draw")


@Prepared
def _draw(tournament_id: Placeholder) -> QuerySet[Tournament, Any]:
    return Tournament.objects.filter(id=tournament_id).values_list("draw")


@Prepared
def _an_unfinished_match(tournament_id: Placeholder) -> QuerySet[Match, Any]:
    return _matches_in(tournament_id, Status.WAITING, Status.PLAYING).values_list("id")[:1]


@Prepared
def _due_but_uncalled(tournament_id: Placeholder) -> QuerySet[Pairing, Any]:
    due = Pairing.objects.filter(match__in=_uncalled(tournament_id))
    return due.values_list(*SLOT_MATCH_COLUMNS)


@Prepared
def _one_due_but_uncalled(tournament_id: Placeholder) -> QuerySet[Match, Any]:
    return _uncalled(tournament_id).values_list("id")[:1]


@Prepared
def _in_slot(tournament_id: Placeholder, slot: Any) -> QuerySet[Pairing, Any]:
    return _pairings(tournament_id).filter(slot=slot).values_list(*SLOT_MATCH_COLUMNS)


@Prepared
def _length_in_round(
    tournament_id: Placeholder, bracket: Any, number: Any
) -> QuerySet[Pairing, Any]:
    """Select the length that a round's matches share. Only a walkover may have an older one."""
    in_round = _pairings(tournament_id).filter(bracket=bracket, round=number)
    return in_round.exclude(match__ending=Ending.WALKOVER).values_list("match__length")[:1]


@Prepared
def _teams(tournament_id: Placeholder) -> QuerySet[Entry, Any]:
    return Entry.objects.filter(tournament=tournament_id).values_list("id", "player", "partner")


@Prepared
def _withdrawn(tournament_id: Placeholder) -> QuerySet[Entry, Any]:
    return Entry.objects.filter(tournament=tournament_id, withdrawn=True).values_list("id")


@Prepared
def _entry(entry_id: Placeholder) -> QuerySet[Entry]:
    return Entry.objects.filter(id=entry_id).select_related("player", "partner")
