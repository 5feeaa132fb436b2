"""Positions, and the rules for moving one checker by one die."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

# A side's checkers on its own points 1..N, then on its bar, which counts as point N + 1.
Side = tuple[int, ...]

OFF = 0
HOME_POINTS = 6


class Fault(Enum):
    MUST_ENTER = auto()
    NO_CHECKER = auto()
    BLOCKED = auto()
    NOT_ALL_HOME = auto()
    HIGHER_CHECKER = auto()


class Step(NamedTuple):
    source: int
    die: int

    @property
    def target(self) -> int:
        return max(self.source - self.die, OFF)


class Position(NamedTuple):
    mover: Side
    opponent: Side

    @property
    def bar(self) -> int:
        return len(self.mover)

    def enemies_on(self, point: int) -> int:
        """The opponent's checkers on a point of the mover's."""
        return self.opponent[self.bar - 1 - point] if OFF < point < self.bar else 0

    def fault(self, step: Step) -> Fault | None:
        """The rule that this step breaks, if any."""
        if self.mover[-1] and step.source != self.bar:
            return Fault.MUST_ENTER
        if not self.mover[step.source - 1]:
            return Fault.NO_CHECKER
        if step.target != OFF:
            return Fault.BLOCKED if self.enemies_on(step.target) > 1 else None
        if any(self.mover[HOME_POINTS:]):
            return Fault.NOT_ALL_HOME
        if step.die > step.source and any(self.mover[step.source :]):
            return Fault.HIGHER_CHECKER
        return None

    def legal_steps(self, die: int) -> list[Step]:
        occupied = (point for point in range(self.bar, OFF, -1) if self.mover[point - 1])
        steps = (Step(point, die) for point in occupied)
        return [step for step in steps if self.fault(step) is None]

    def after(self, step: Step) -> "Position":
        mover = list(self.mover)
        mover[step.source - 1] -= 1
        if step.target != OFF:
            mover[step.target - 1] += 1
        if not self.enemies_on(step.target):
            return Position(tuple(mover), self.opponent)
        opponent = list(self.opponent)
        opponent[self.bar - 1 - step.target] = 0
        opponent[-1] += 1
        return Position(tuple(mover), tuple(opponent))


def side_with(checkers: Mapping[int, int], points: int = 24) -> Side:
    return tuple(checkers.get(point, 0) for point in range(1, points + 2))


def pips(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side, start=1))
