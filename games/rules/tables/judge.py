"""Decide which legal play was written, or name the rule that it breaks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rules.errors import AmbiguousPlay, IllegalAction
from games.rules.tables import notation
from games.rules.tables.board import OFF, Fault, Position, Step
from games.rules.tables.notation import Leg, point_name
from games.rules.tables.plays import Dice, LegalPlays, legal_plays, without

MUST_ENTER = "you must enter from the bar first"


class _Attempt(NamedTuple):
    """One reading of the written play, carried out until it ended or broke a rule."""

    position: Position
    steps_made: int
    broken_rule: str | None


def judge(position: Position, dice: Dice, written: str) -> Position:
    """The position after the written play."""
    legs = notation.read(written, position.bar)
    _check_sources_and_hits(position, legs)
    if len(legs) > len(dice):
        raise IllegalAction(f"{_roll_name(dice)} allows {len(dice)} moves, and that is {len(legs)}")
    attempts = [_attempt(position, steps) for steps in _readings(tuple(legs), dice)]
    if not attempts:
        raise IllegalAction(_dice_mismatch(legs, dice, position.bar))

    legal = legal_plays(position, dice)
    completed = [attempt for attempt in attempts if attempt.broken_rule is None]
    if results := {attempt.position for attempt in completed} & legal.spellings.keys():
        return _least_hitting(results, legal)
    if completed:
        raise IllegalAction(_unused_dice(completed, dice, legal))
    raise IllegalAction(max(attempts, key=lambda attempt: attempt.steps_made).broken_rule)


def _check_sources_and_hits(position: Position, legs: Sequence[Leg]) -> None:
    if position.mover[-1] and all(leg.source != position.bar for leg in legs):
        raise IllegalAction(MUST_ENTER)
    for leg in legs:
        if leg.marked_hit and not position.enemies_on(leg.target):
            raise IllegalAction(f"there is no blot to hit on {leg.target}")


def _readings(legs: tuple[Leg, ...], dice: Dice) -> Iterator[tuple[Step, ...]]:
    """Every order of steps that covers the legs with these dice, the written order first."""
    if not legs:
        yield ()
    for leg in dict.fromkeys(legs):
        at = legs.index(leg)
        for die in dict.fromkeys(dice):
            step = Step(leg.source, die)
            if step.target < leg.target:
                continue
            remainder = (leg._replace(source=step.target),) if step.target > leg.target else ()
            for rest in _readings(legs[:at] + remainder + legs[at + 1 :], without(dice, die)):
                yield (step, *rest)


def _attempt(position: Position, steps: Sequence[Step]) -> _Attempt:
    for made, step in enumerate(steps):
        if fault := position.fault(step):
            return _Attempt(position, made, _explain(fault, step, position))
        position = position.after(step)
    return _Attempt(position, len(steps), None)


def _least_hitting(results: set[Position], legal: LegalPlays) -> Position:
    """`13/8` hits on its way only if it has to."""
    fewest = min(result.opponent[-1] for result in results)
    meant = [result for result in results if result.opponent[-1] == fewest]
    if len(meant) > 1:
        options = " or ".join(sorted(legal.spellings[result] for result in meant))
        raise AmbiguousPlay(f"say which blot you hit on the way: {options}")
    return meant[0]


def _explain(fault: Fault, step: Step, position: Position) -> str:
    source = "the bar" if step.source == position.bar else step.source
    match fault:
        case Fault.MUST_ENTER:
            return MUST_ENTER
        case Fault.NO_CHECKER:
            return f"you have no checker on {source} to move"
        case Fault.BLOCKED:
            enemies = position.enemies_on(step.target)
            return f"point {step.target} is blocked by {enemies} of your opponent's checkers"
        case Fault.NOT_ALL_HOME:
            return "you cannot bear off until all your checkers are home"
        case Fault.HIGHER_CHECKER:
            return f"a {step.die} cannot bear off from {source} while you have a checker higher up"


def _roll_name(dice: Dice) -> str:
    return f"{dice[0]}-{dice[1]}"


def _dice_mismatch(legs: Sequence[Leg], dice: Dice, bar: int) -> str:
    for leg in legs:
        if not any(_readings((leg,), dice)):
            move = f"{point_name(leg.source, bar)}/{point_name(leg.target, bar)}"
            needed = f"{'at least ' if leg.target == OFF else ''}{leg.source - leg.target}"
            return f"{move} needs {needed}, and your dice are {_roll_name(dice)}"
    return f"those moves need more than your dice, {_roll_name(dice)}: each is used only once"


def _unused_dice(completed: Sequence[_Attempt], dice: Dice, legal: LegalPlays) -> str:
    steps_made = max(attempt.steps_made for attempt in completed)
    if steps_made == legal.steps:
        return f"when only one die can be played, you must play the larger: the {max(dice)}"
    if len(dice) == 2:
        return "you must play both dice when you can"
    return f"you must play as many dice as you can: {legal.steps} here, not {steps_made}"
