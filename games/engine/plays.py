"""Rank the plays of a roll, looking deeper only at those that could still be the best."""

from collections.abc import Mapping
from time import monotonic
from typing import NamedTuple

from games.engine import sage
from games.engine.effort import BACKGAMMON_ESCAPE_STAGES, Effort, SearchStage
from games.engine.position import EnginePosition
from games.engine.sage import Chances, Evaluation
from games.rules.tables.board import Position, in_contact, pips
from games.rules.tables.game import BACKGAMMON


class RatedPlay(NamedTuple):
    play: str
    result: Position
    equity: float
    chances: Chances
    plies: int


def rank_plays(engine_position: EnginePosition, effort: Effort) -> list[RatedPlay]:
    """Return every legal play, best first."""
    deadline = monotonic() + effort.seconds
    plays = engine_position.plays()
    ranked = _ranked(
        {play: sage.evaluate_after_play(engine_position, plays[play], 1) for play in plays},
        plays,
        1,
    )
    for stage in (
        BACKGAMMON_ESCAPE_STAGES
        if _is_escaping_a_backgammon(engine_position.position)
        else effort.stages
    ):
        deeper, contenders = {}, _contenders(ranked, stage)
        for rated in contenders:
            if monotonic() >= deadline:
                break
            deeper[rated.play] = sage.evaluate_after_play(
                engine_position, rated.result, stage.plies, stage.with_cube
            )
        if not deeper or len(deeper) == 1 < len(contenders):
            break
        ranked = _merged(_ranked(deeper, plays, stage.plies), ranked)
    return ranked


def _is_escaping_a_backgammon(position: Position) -> bool:
    return not in_contact(position) and BACKGAMMON.points_lost_by(position.mover) == 3


def _contenders(ranked: list[RatedPlay], stage: SearchStage) -> list[RatedPlay]:
    """Return the plays that this stage should search deeper."""
    close = [each for each in ranked if ranked[0].equity - each.equity <= stage.window]
    if len(close) < 2 and not stage.always:
        return []
    return ranked[: max(min(len(close), stage.most), stage.least)]


def _ranked(
    evaluations: Mapping[str, Evaluation], results: Mapping[str, Position], plies: int
) -> list[RatedPlay]:
    rated = (RatedPlay(play, results[play], *value, plies) for play, value in evaluations.items())
    return sorted(rated, key=_ranking_key, reverse=True)


def _ranking_key(rated: RatedPlay) -> tuple[float, ...]:
    """Return a play's sort key: its equity, then tie-breaks.

    Equities tie once a game is decided, and a sensible play must still come first.
    """
    chances, left = rated.chances, rated.result.mover
    without_cube = 2 * chances.win + sum(chances[1:3]) - sum(chances[3:])
    return round(rated.equity, 5), round(without_cube, 5), -sum(left), -pips(left)


def _merged(deeper: list[RatedPlay], before: list[RatedPlay]) -> list[RatedPlay]:
    """Return one ranking of the plays that were searched deeper and those that were not.

    Equities at different depths are not comparable, so a play that was left out keeps its gap to
    the old leader.
    """
    equities = {rated.play: rated.equity for rated in deeper}
    shift = equities[before[0].play] - before[0].equity
    left_out = [
        rated._replace(equity=rated.equity + shift)
        for rated in before
        if rated.play not in equities
    ]
    return [deeper[0], *sorted([*deeper[1:], *left_out], key=_ranking_key, reverse=True)]
