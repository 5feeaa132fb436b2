"""Who stands in each slot, derived afresh from the draw and the results."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum


class Gap(Enum):
    UNDECIDED = "undecided"  # somebody will come
    BYE = "bye"  # nobody will


Side = int | Gap
Draw = Sequence[int | None]  # the first round's lines from top to bottom; None is a bye


@dataclass(frozen=True)
class DrawLine:
    number: int


@dataclass(frozen=True)
class WinnerOf:
    slot: str


@dataclass(frozen=True)
class LoserOf:
    slot: str


Source = DrawLine | WinnerOf | LoserOf


@dataclass(frozen=True)
class Slot:
    bracket: str
    round: int
    position: int
    sources: tuple[Source, Source]

    @property
    def key(self) -> str:
        return f"{self.bracket}-{self.round}-{self.position}"


@dataclass(frozen=True)
class Outcome:
    sides: tuple[int, ...]
    winner: int


@dataclass(frozen=True)
class FilledSlot:
    slot: Slot
    sides: tuple[Side, Side]
    winner: Side
    loser: Side

    @property
    def is_match(self) -> bool:
        """False for a bye, and where both sides have left."""
        return self.loser is not Gap.BYE

    @property
    def entries(self) -> list[int | None]:
        return [None if isinstance(side, Gap) else side for side in self.sides]


def fill(
    slots: Iterable[Slot], draw: Draw, outcomes: Mapping[str, Outcome], withdrawn: Collection[int]
) -> list[FilledSlot]:
    """`slots` lists each slot after those that feed it."""
    arrivals: dict[Source, Side] = {
        DrawLine(number): Gap.BYE if entry is None else entry for number, entry in enumerate(draw)
    }
    filled = []
    for slot in slots:
        sides = (arrivals[slot.sources[0]], arrivals[slot.sources[1]])
        winner, loser = _decide(sides, outcomes.get(slot.key), withdrawn)
        arrivals[WinnerOf(slot.key)], arrivals[LoserOf(slot.key)] = winner, loser
        filled.append(FilledSlot(slot, sides, winner, loser))
    return filled


def _decide(
    sides: tuple[Side, Side], outcome: Outcome | None, withdrawn: Collection[int]
) -> tuple[Side, Side]:
    first, second = sides
    if Gap.BYE in sides:
        return (second if first is Gap.BYE else first), Gap.BYE
    # After a correction, a result between the wrong people no longer counts.
    if outcome is not None and outcome.sides == sides:
        return (first, second) if outcome.winner == first else (second, first)
    if first in withdrawn and second in withdrawn:
        return Gap.BYE, Gap.BYE
    return Gap.UNDECIDED, Gap.UNDECIDED
