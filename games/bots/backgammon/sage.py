"""The one adapter for bgsage (Open Sage). It runs only in an engine process."""

import random
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from bgsage import BgBotAnalyzer

from games.bots.backgammon.match_equity import match_chance
from games.bots.backgammon.outlook import Outlook, resignation_is_the_most_to_win
from games.bots.engine_process import answer_questions
from games.bots.situation import Level, Situation
from games.rules.match_play import ACCEPT, DOUBLE, PASS, REJECT, RESIGNATIONS, ROLL, TAKE
from games.rules.tables.board import Position

SHORTLIST_SIZE = 8
SHORTLIST_WINDOW = 0.16
# The net never says exactly zero, so a bot gives up this share of one point's worth.
RESIGNATION_TOLERANCE = 0.01


@dataclass(frozen=True)
class Style:
    plies: int
    noise: float  # standard deviation added to each equity, so close plays get confused


STYLES = {
    Level.BEGINNER: Style(plies=1, noise=0.11),
    Level.CASUAL: Style(plies=1, noise=0.075),
    Level.INTERMEDIATE: Style(plies=1, noise=0.048),
    Level.EXPERT: Style(plies=2, noise=0),
    Level.CHAMPION: Style(plies=3, noise=0),
}


def choose(situation: Situation, rng: random.Random) -> str:
    outlook = Outlook.of_player_on_turn(situation)
    style = STYLES[situation.level]
    if ACCEPT in situation.actions:
        return ACCEPT if _resignation_is_enough(situation, outlook) else REJECT
    if outlook.dice:
        return _best_play(outlook, style, rng)

    cube = _analyzer(style.plies).cube_action(_board(outlook.position), **_match_terms(outlook))
    after_take = cube.equity_dt + rng.gauss(0, style.noise)
    if TAKE in situation.actions:
        return TAKE if after_take <= cube.equity_dp else PASS
    return DOUBLE if min(after_take, cube.equity_dp) > cube.equity_nd else ROLL


def _best_play(outlook: Outlook, style: Style, rng: random.Random) -> str:
    plays = outlook.plays()
    equities = _first_look(outlook, plays)
    ranked = sorted(plays, key=lambda play: -equities[play] + rng.gauss(0, style.noise))
    if winning := [play for play in ranked if not any(plays[play].mover)]:
        return winning[0]
    threshold = equities[ranked[0]] - SHORTLIST_WINDOW
    shortlist = [play for play in ranked[:SHORTLIST_SIZE] if equities[play] >= threshold]
    if style.plies == 1 or len(shortlist) == 1:
        return ranked[0]
    return max(shortlist, key=lambda play: _after_play(outlook, plays[play], style.plies))


def _first_look(outlook: Outlook, plays: dict[str, Position]) -> dict[str, float]:
    """One-ply equities for our own legal plays: the engine's list is not always the same."""
    listed = _analyzer(1).checker_play(
        _board(outlook.position), *outlook.dice, **_match_terms(outlook)
    )
    known = {tuple(move.board): float(move.equity) for move in listed.moves}
    equities = {}
    for play, result in plays.items():
        equity = known.get(tuple(_board(result)))
        equities[play] = _after_play(outlook, result, plies=1) if equity is None else equity
    return equities


def _after_play(outlook: Outlook, result: Position, plies: int) -> float:
    analysis = _analyzer(plies).post_move_analytics(_board(result), **_match_terms(outlook))
    return float(analysis.cubeful_equity)


def _resignation_is_enough(situation: Situation, resigner: Outlook) -> bool:
    if resignation_is_the_most_to_win(situation):
        return True
    analyzer, board, terms = _analyzer(2), _board(resigner.position), _match_terms(resigner)
    if resigner.dice:
        # The resigner has seen this roll, so the bot must weigh it too.
        odds = analyzer.checker_play(board, *resigner.dice, **terms).moves[0].probs
    else:
        odds = analyzer.cube_action(board, **terms).probs

    def after_winning(points: int) -> float:
        """The bot's match chance. Negative points are a loss."""
        won, lost = max(points, 0) * resigner.cube, max(-points, 0) * resigner.cube
        return match_chance(resigner.opponent_away - won, resigner.away - lost)

    outcomes = {
        3: odds.backgammon_loss,
        2: odds.gammon_loss - odds.backgammon_loss,
        1: 1 - odds.win - odds.gammon_loss,
        -1: odds.win - odds.gammon_win,
        -2: odds.gammon_win,
    }
    playing_on = sum(float(share) * after_winning(points) for points, share in outcomes.items())
    tolerance = RESIGNATION_TOLERANCE * (after_winning(1) - after_winning(0))
    return after_winning(RESIGNATIONS[situation.view["offer"]]) >= playing_on - tolerance


@cache
def _analyzer(plies: int) -> BgBotAnalyzer:
    return BgBotAnalyzer(eval_level=f"{plies}ply", parallel_threads=1)


def _board(position: Position) -> list[int]:
    """The opponent's bar, points 1..24 with the mover positive, then the mover's bar."""
    points = [position.mover[point - 1] - position.enemies_on(point) for point in range(1, 25)]
    return [position.opponent[-1], *points, position.mover[-1]]


def _match_terms(outlook: Outlook) -> dict[str, Any]:
    return {
        "cube_value": outlook.cube,
        "cube_owner": {None: "centered", True: "player", False: "opponent"}[outlook.owns_cube],
        "away1": outlook.away,
        "away2": outlook.opponent_away,
        "is_crawford": outlook.crawford,
    }


if __name__ == "__main__":
    answer_questions(partial(choose, rng=random.Random()))
