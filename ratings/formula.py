"""The FIBS rating formula."""

import math
from typing import NamedTuple


class Strength(NamedTuple):
    rating: float
    experience: int  # the lengths of all rated matches, added up


def win_chance(rating: float, opponent_rating: float, length: int) -> float:
    return 1 / (1 + math.pow(10, (opponent_rating - rating) * math.sqrt(length) / 2000))


def after_match(
    winner: Strength, loser: Strength, length: int, ramp: bool
) -> tuple[Strength, Strength]:
    stake = 4 * math.sqrt(length) * win_chance(loser.rating, winner.rating, length)
    return _moved(winner, stake, length, ramp), _moved(loser, -stake, length, ramp)


def _moved(before: Strength, change: float, length: int, ramp: bool) -> Strength:
    experience = before.experience + length  # sources differ; we count the match itself
    newcomer_multiplier = max(1, 5 - experience / 100) if ramp else 1
    return Strength(before.rating + change * newcomer_multiplier, experience)
