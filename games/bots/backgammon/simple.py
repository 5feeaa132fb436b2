"""Our own backgammon bot, for machines without the engine: rules of thumb, no lookahead."""

import math
import random

from games.bots.backgammon.match_equity import match_chance
from games.bots.backgammon.outlook import Outlook, resignation_is_the_most_to_win
from games.bots.situation import Level, Situation
from games.rules.match_play import ACCEPT, DOUBLE, PASS, REJECT, RESIGNATIONS, ROLL, TAKE, other
from games.rules.tables.board import HOME_POINTS, Position, Side, pips

# Everything is valued in pips.
NOISE = {
    Level.BEGINNER: 6.0,
    Level.CASUAL: 4.0,
    Level.INTERMEDIATE: 2.5,
    Level.EXPERT: 1.0,
    Level.CHAMPION: 0.0,
}
POINT_VALUES = {1: 1, 2: 2, 3: 4, 4: 6, 5: 7, 6: 7, 7: 5, 8: 4, 9: 2, 18: 3, 20: 4, 21: 3}
OTHER_POINT_VALUE = 1
HALF_ROLL = 4
LOST_TEMPO = 6
BEAR_OFF_WASTE = 2
# Throws in 36 that reach a blot this many points away, with nothing in between.
SHOTS = dict(enumerate((11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3), start=1))
MOST_SHOTS = 30
# How far short of the opponent's passing point a double is already worth it.
DOUBLING_WINDOW = 0.07


def choose(situation: Situation, rng: random.Random) -> str:
    if ACCEPT in situation.actions:
        return ACCEPT if _resignation_is_enough(situation) else REJECT
    outlook = Outlook.of_player_on_turn(situation)
    if outlook.dice:
        plays, noise = outlook.plays(), NOISE[situation.level]
        return max(plays, key=lambda play: _worth(plays[play]) + rng.gauss(0, noise))

    chance, passing_point = _chance_on_roll(outlook.position), _passing_point(outlook)
    if TAKE in situation.actions:
        return TAKE if chance <= passing_point else PASS
    nothing_to_lose = outlook.opponent_away <= outlook.cube
    return DOUBLE if nothing_to_lose or chance > passing_point - DOUBLING_WINDOW else ROLL


def _worth(position: Position) -> float:
    """The mover's lead, just after playing."""
    lead = _race_length(position.opponent) - _race_length(position.mover)
    if not _in_contact(position):
        stragglers = sum(position.mover[HOME_POINTS:])
        return lead - BEAR_OFF_WASTE * stragglers
    points = _points_held(position.mover) - _points_held(position.opponent)
    on_the_bar = position.opponent[-1] - position.mover[-1]
    return lead + points + LOST_TEMPO * on_the_bar - _blot_risk(position)


def _race_length(side: Side) -> int:
    return pips(side) + BEAR_OFF_WASTE * sum(side)


def _rearmost(side: Side) -> int:
    return max((point for point, count in enumerate(side, start=1) if count), default=0)


def _in_contact(position: Position) -> bool:
    return _rearmost(position.mover) + _rearmost(position.opponent) > position.bar


def _points_held(side: Side) -> int:
    held = (point for point, count in enumerate(side[:-1], start=1) if count > 1)
    return sum(POINT_VALUES.get(point, OTHER_POINT_VALUE) for point in held)


def _blot_risk(position: Position) -> float:
    bar = position.bar
    attackers = [bar - point for point, count in enumerate(position.opponent, start=1) if count]
    blots = (point for point in range(1, bar) if position.mover[point - 1] == 1)
    risk = 0.0
    for blot in blots:
        shots = sum(SHOTS.get(blot - attacker, 0) for attacker in attackers)
        risk += min(shots, MOST_SHOTS) / 36 * (bar - blot + LOST_TEMPO)
    return risk


def _chance_on_roll(position: Position) -> float:
    lead = HALF_ROLL - _worth(Position(position.opponent, position.mover))
    # The luck still to come grows with the root of the distance left, and contact adds more.
    spread = 0.6 * math.sqrt(pips(position.mover) + pips(position.opponent))
    if _in_contact(position):
        spread += 20
    return 1 / (1 + math.exp(-lead / spread))


def _passing_point(outlook: Outlook) -> float:
    """The doubler's chance to win the game above which the opponent should pass."""
    doubled = 2 * outlook.cube
    passed = match_chance(outlook.away - outlook.cube, outlook.opponent_away)
    won = match_chance(outlook.away - doubled, outlook.opponent_away)
    lost = match_chance(outlook.away, outlook.opponent_away - doubled)
    return (passed - lost) / (won - lost)


def _resignation_is_enough(situation: Situation) -> bool:
    if resignation_is_the_most_to_win(situation):
        return True
    board = situation.view["board"]
    mine, theirs = board[situation.seat], board[other(situation.seat)]
    # Roughly, every die bears off a checker of ours or brings one of theirs a quarter nearer.
    dice_to_win = sum(math.ceil(point / HOME_POINTS) * n for point, n in enumerate(mine, start=1))
    dice_to_save_gammon = 1 + sum(
        (point - 1) // HOME_POINTS * n for point, n in enumerate(theirs, 1)
    )
    gammon_likely = dice_to_save_gammon >= dice_to_win - 2
    return RESIGNATIONS[situation.view["offer"]] >= (2 if gammon_likely else 1)
