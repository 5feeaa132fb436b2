"""A bracket's slots, and who stands in each, derived from the draw and the results."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

MAIN = "main"


class Gap(Enum):
    """A side of a slot that holds no entry."""

    UNDECIDED = "undecided"  # somebody may come
    BYE = "bye"  # nobody will


Side = int | Gap


@dataclass(frozen=True)
class DrawLine:
    """The entry on this line of the draw."""

    number: int


@dataclass(frozen=True)
class WinnerOf:
    slot: str


@dataclass(frozen=True)
class LoserOf:
    slot: str


@dataclass(frozen=True)
class FirstMatchLoserOf:
    """The loser of a slot, but only if it was their first match."""

    slot: str


@dataclass(frozen=True)
class BeatenTopOf:
    """The loser of a slot, but only if they stood on its top line."""

    slot: str


Source = DrawLine | WinnerOf | LoserOf | FirstMatchLoserOf | BeatenTopOf


class Round(NamedTuple):
    bracket: str
    number: int


class Slot(NamedTuple):
    """The position of one match in a bracket, and where its sides come from."""

    bracket: str
    round: int
    position: int
    sources: tuple[Source, ...] = ()  # none where the draw names both sides

    @property
    def key(self) -> str:
        return f"{self.bracket}-{self.round}-{self.position}"

    @property
    def in_round(self) -> Round:
        return Round(self.bracket, self.round)


class Outcome(NamedTuple):
    sides: tuple[int, ...]
    winner: int | None  # None when all forfeited
    places: Mapping[int, int] = {}  # by entry, at a table of more than two
    absent: frozenset[int] = frozenset()  # did not turn up
    score: Mapping[int, int] = {}  # by entry, as a table counts it


class FilledSlot(NamedTuple):
    """A slot with its sides, and its winner if that is decided."""

    slot: Slot
    sides: tuple[Side, ...]
    is_match: bool  # False for a bye, and where all sides have left
    winner: Side
    loser: Side
    absent: frozenset[int] = frozenset()  # did not turn up, or had left
    # These two are for a knockout at tables of more than two.
    unseated: frozenset[Side] = frozenset()  # the rest of the table plays without them
    places: Mapping[int, int] = {}  # by entry
    score: Mapping[int, int] = {}  # by entry, as a table counts it

    @property
    def seated(self) -> list[Side]:
        return [side for side in self.sides if side not in self.unseated]

    @property
    def entries(self) -> list[int | None]:
        return [None if isinstance(side, Gap) else side for side in self.seated]

    @property
    def known(self) -> list[int]:
        """Return the seated entries, without byes and undecided sides."""
        return [side for side in self.sides if isinstance(side, int) and side not in self.unseated]

    @property
    def is_decided(self) -> bool:
        return self.winner is not Gap.UNDECIDED

    @property
    def is_due(self) -> bool:
        """Return whether all sides are known, and have yet to play."""
        return not self.is_decided and self.is_match and Gap.UNDECIDED not in self.sides


@dataclass(frozen=True)
class Results:
    """What has happened since the draw: outcomes, withdrawals and matches in progress."""

    outcomes: Mapping[str, Outcome] = field(default_factory=dict)  # by slot
    withdrawn: Collection[int] = frozenset()
    players: Mapping[int, int] = field(default_factory=dict)  # by entry, where one has several
    is_closed: bool = False  # nothing more will be played
    called: Collection[int] = frozenset()  # to a match that has no result yet
    under_way: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # who began, by slot
    left: Collection[int] = frozenset()  # a table at which the others are still playing
    has_forfeits: bool = True  # not turning up can cost a place and its prize

    @property
    def gone(self) -> set[int]:
        return {*self.withdrawn, *self.left}

    def decide(self, slot: Slot, sides: tuple[Side, Side]) -> FilledSlot:
        """Return the slot filled with these two sides, and with its winner if there is one."""
        return self.decide_by(self.outcomes.get(slot.key), slot, sides)

    def decide_by(
        self, outcome: Outcome | None, slot: Slot, sides: tuple[Side, Side]
    ) -> FilledSlot:
        """Do as `decide` does, with this as the outcome of the slot's match."""
        first, second = sides
        if first is Gap.BYE or second is Gap.BYE:
            return FilledSlot(slot, sides, False, second if first is Gap.BYE else first, Gap.BYE)
        if isinstance(first, Gap) or isinstance(second, Gap):
            return FilledSlot(slot, sides, True, Gap.UNDECIDED, Gap.UNDECIDED)
        # After a correction, a result between the wrong people no longer counts.
        if outcome is not None and outcome.sides in (sides, (second, first)):
            if outcome.winner is None:
                return FilledSlot(slot, sides, True, Gap.BYE, Gap.BYE, frozenset(outcome.sides))
            loser = second if outcome.winner == first else first
            return FilledSlot(
                slot, sides, True, outcome.winner, loser, outcome.absent, score=outcome.score
            )
        if first in self.withdrawn and second in self.withdrawn:
            return FilledSlot(slot, sides, False, Gap.BYE, Gap.BYE, frozenset((first, second)))
        if first in self.players and self.players[first] == self.players.get(second):
            # A re-entry can meet the same player's first entry, as in a consolation. One goes on.
            going_on = second if first in self.withdrawn else first
            return FilledSlot(slot, sides, False, going_on, Gap.BYE)
        return FilledSlot(slot, sides, True, Gap.UNDECIDED, Gap.UNDECIDED)


def side_of(entry: int | None) -> Side:
    return Gap.BYE if entry is None else entry


class SlotFiller:
    """Follows each slot's sources back to the draw's lines, or to slots that are `filled`."""

    def __init__(self, lines: Sequence[Side], results: Results) -> None:
        self.lines, self.results = lines, results
        self.filled: dict[str, FilledSlot] = {}

    def feeder(self, key: str) -> FilledSlot:
        return self.filled[key]

    def winner_of(self, key: str) -> Side:
        return self.feeder(key).winner

    def arrivals(self, slot: Slot) -> tuple[Side, Side]:
        top, bottom = slot.sources
        return self.arrival(top), self.arrival(bottom)

    def arrival(self, source: Source) -> Side:
        if isinstance(source, DrawLine):
            return self.lines[source.number]
        if isinstance(source, WinnerOf):
            return self.winner_of(source.slot)
        feeder = self.feeder(source.slot)
        if isinstance(feeder.loser, Gap) or isinstance(source, LoserOf):
            return feeder.loser
        if isinstance(source, BeatenTopOf):
            return feeder.loser if feeder.loser == feeder.sides[0] else Gap.BYE
        return Gap.BYE if self._played_before(feeder.loser, feeder.slot) else feeder.loser

    def _played_before(self, entry: int, slot: Slot) -> bool:
        source = slot.sources[self.arrivals(slot).index(entry)]
        if isinstance(source, DrawLine):
            return False
        earlier = self.feeder(source.slot)
        return earlier.is_match or self._played_before(entry, earlier.slot)


def fill_slots(slots: Iterable[Slot], lines: Sequence[Side], results: Results) -> list[FilledSlot]:
    """Work out who stands in each slot. `slots` lists each after those that feed it."""
    filler = SlotFiller(lines, results)
    for slot in slots:
        filler.filled[slot.key] = results.decide(slot, filler.arrivals(slot))
    return list(filler.filled.values())
