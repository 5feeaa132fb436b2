"""Whole turns: which positions a roll may lead to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from games.rules.tables.board import Position, Step
from games.rules.tables.notation import spell

Dice = tuple[int, ...]


@dataclass(frozen=True)
class LegalPlays:
    spellings: Mapping[Position, str]  # one for each resulting position; empty when blocked
    steps: int  # how many dice every legal play uses


def without(dice: Dice, die: int) -> Dice:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]


def find_plays(position: Position, dice: Dice) -> LegalPlays:
    """`dice` holds one number for each step allowed, so four for a doublet."""
    reached: dict[tuple[Position, Dice], tuple[Step, ...]] = {(position, dice): ()}
    while further := _one_step_further(reached):
        reached = further
    # All of these use as many dice as can be used; the larger dice must be among them.
    least_unused = min(sum(unused) for _, unused in reached)
    plays = [
        (result, steps)
        for (result, unused), steps in reached.items()
        if steps and sum(unused) == least_unused
    ]
    spellings = {result: spell(position, steps) for result, steps in plays}
    return LegalPlays(spellings, steps=len(plays[0][1]) if plays else 0)


# A turn in a match is asked for several times: to offer it, to check the play and to show it.
legal_plays = lru_cache(maxsize=1024)(find_plays)


def _one_step_further(
    reached: Mapping[tuple[Position, Dice], tuple[Step, ...]],
) -> dict[tuple[Position, Dice], tuple[Step, ...]]:
    further: dict[tuple[Position, Dice], tuple[Step, ...]] = {}
    for (position, unused), steps in reached.items():
        for die in sorted(set(unused), reverse=True):
            rest = without(unused, die)
            for step in position.legal_steps(die):
                further.setdefault((position.after(step), rest), (*steps, step))
    return further
