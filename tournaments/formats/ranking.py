"""Tally each entry's wins and losses, and rank entries into tiers and places."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from tournaments.formats.bracket import FilledSlot, Gap, LoserOf, Slot, WinnerOf

Tiers = list[list[int]]  # best first; those in one tier share a place
Depth = tuple[int, int, bool]


@dataclass
class EntryRecord:
    """One entry's wins, losses, byes and opponents so far."""

    beaten: list[int] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)  # in decided matches
    lost_in: list[int] = field(default_factory=list)  # rounds; 0 for one that was missed
    wins: int = 0
    byes: int = 0
    walkovers: int = 0  # of the wins
    walkover_losses: int = 0
    points_for: int = 0
    points_against: int = 0
    last_round: int = 0
    is_paired: bool = False  # has a match to finish

    @property
    def losses(self) -> int:
        return len(self.lost_in)

    @property
    def played_losses(self) -> int:
        return self.losses - self.walkover_losses - self.lost_in.count(0)

    @property
    def played(self) -> int:
        return self.wins - self.walkovers + self.played_losses

    @property
    def point_difference(self) -> int:
        return self.points_for - self.points_against

    @property
    def free_rounds(self) -> int:
        """Count the byes and walkovers, which are alike when the next bye is given."""
        return self.byes + self.walkovers

    def add(self, entry: int, filled: FilledSlot) -> None:
        self.last_round = max(self.last_round, filled.slot.round)
        if not filled.is_decided:
            self.is_paired = True
        elif filled.is_match:
            opponents = [side for side in filled.known if side != entry]
            self.opponents += opponents
            if filled.winner == entry:
                self.beaten += opponents
                self.wins += 1
                self.walkovers += filled.absent.issuperset(opponents)
            else:
                self.lost_in.append(filled.slot.round)
                self.walkover_losses += entry in filled.absent
            if filled.score:
                self.points_for += filled.score[entry]
                self.points_against += filled.score[opponents[0]]
        elif Gap.BYE in filled.sides:
            self.byes += 1


def tally(
    entries: Iterable[int], bracket: Iterable[FilledSlot], missed: Mapping[int, int]
) -> dict[int, EntryRecord]:
    records = {entry: EntryRecord(lost_in=[0] * missed.get(entry, 0)) for entry in entries}
    for filled in bracket:
        for entry in filled.known:
            records[entry].add(entry, filled)
    return records


def split_tiers(tiers: Iterable[Sequence[int]], score: Callable[[int], Any]) -> Tiers:
    """Break each tier up by a score, highest first."""
    return [
        list(equal)
        for tier in tiers
        for _, equal in groupby(sorted(tier, key=score, reverse=True), key=score)
    ]


def places_of(tiers: Tiers) -> dict[int, int]:
    """Return each entry's place. Those in one tier share the highest place that they occupy."""
    places: dict[int, int] = {}
    for tier in tiers:
        places |= dict.fromkeys(tier, len(places) + 1)
    return places


def depths(
    bracket: Sequence[FilledSlot],
    withdrawn: Collection[int],
    worth: Callable[[Slot], tuple[int, int]],
) -> dict[int, Depth]:
    """Return how far each entry got or can still get, as a sort key.

    That is the rank of the slot, by `worth`, and whether they win it.
    """
    next_slots = {
        (source.slot, isinstance(source, WinnerOf)): filled.slot
        for filled in bracket
        for source in filled.slot.sources
        if isinstance(source, WinnerOf | LoserOf)
    }
    ends: dict[tuple[str, bool], tuple[int, int]] = {}
    last_seen = {entry: filled for filled in bracket for entry in filled.known}

    def worth_at_end(slot: Slot, goes_on: bool) -> tuple[int, int]:
        """Follow the winner's or the loser's path from a slot to its end.

        Someone who forfeited or left stands where losing every match would have put them.
        """
        path = slot.key, goes_on
        if path not in ends:
            following = next_slots.get(path)
            ends[path] = worth_at_end(following, goes_on) if following else worth(slot)
        return ends[path]

    found = {}
    for entry, filled in last_seen.items():
        if entry in withdrawn:
            goes_on = filled.is_match and filled.winner == entry
        else:
            goes_on = filled.winner in (entry, Gap.UNDECIDED)
        found[entry] = (*worth_at_end(filled.slot, goes_on), goes_on)
    return found
