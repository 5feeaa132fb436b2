"""What the adapter tells the engine, and what it does with the answer."""

import random
from dataclasses import replace

import pytest

from games.bots.situation import Level
from games.rules.catalog import STANDARD
from games.rules.match_play import Cube
from tests.support.boards import BAR, THEIR_BAR, situation, state
from tests.support.programs import require_engine


@pytest.fixture
def sage():
    require_engine()
    from games.bots.backgammon import sage

    return sage


def for_the_other_seat(match):
    owner = match.cube.owner
    return replace(
        match,
        game=replace(match.game, sides=match.game.sides[::-1], turn=1),
        score=match.score[::-1],
        cube=Cube(match.cube.value, None if owner is None else 1 - owner),
    )


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("match", "terms"),
    [
        ({"score": (6, 2), "crawford": True}, (1, "centered", 1, 5, True)),
        ({"score": (1, 3), "cube": Cube(2, 0)}, (2, "player", 6, 4, False)),
        ({"score": (0, 1), "cube": Cube(4, 1)}, (4, "opponent", 7, 6, False)),
    ],
)
def test_the_engine_is_told_the_board_score_cube_and_crawford(
    sage, monkeypatch, seat, match, terms
):
    asked, checker_play = [], sage.BgBotAnalyzer.checker_play

    def listen(analyzer, *position, **options):
        asked.append((*position, options))
        return checker_play(analyzer, *position, **options)

    monkeypatch.setattr(sage.BgBotAnalyzer, "checker_play", listen)
    match = state({BAR: 1, 6: 3}, {THEIR_BAR: 2, 23: 4}, (4, 1), **match)
    sage.choose(situation(for_the_other_seat(match) if seat else match, 7), random.Random(0))

    board = [2, 0, 0, 0, 0, 0, 3, *[0] * 16, -4, 0, 1]
    names = ("cube_value", "cube_owner", "away1", "away2", "is_crawford")
    assert asked == [(board, 4, 1, dict(zip(names, terms, strict=True)))]


@pytest.mark.parametrize("level", [Level.EXPERT, Level.CHAMPION])
def test_the_strong_levels_look_deeper_than_one_ply(sage, monkeypatch, level):
    mine = {2: 2, 4: 2, 5: 3, 6: 4, 8: 1, 11: 1, 20: 2}
    theirs = {23: 2, 22: 2, 21: 2, 19: 3, 12: 5, 1: 1}
    asked = situation(state(mine, theirs, (6, 3)), 1, level)
    assert sage.choose(asked, random.Random(0)) == "11/5 8/5"
    monkeypatch.setitem(sage.STYLES, level, sage.Style(plies=1, noise=0))
    assert sage.choose(asked, random.Random(0)) == "20/11"


def test_weaker_levels_miss_the_best_play_more_often(sage):
    def misses(level):
        rng, opening = random.Random(0), situation(state(roll=(5, 3)), 7, level)
        return sum(sage.choose(opening, rng) != "8/3 6/3" for _ in range(150))

    assert misses(Level.BEGINNER) > misses(Level.CASUAL) > misses(Level.INTERMEDIATE) > 0


@pytest.mark.parametrize(
    ("match", "answer"), [({}, "accept"), ({"score": (6, 5), "crawford": True}, "reject")]
)
def test_a_slim_gammon_chance_is_played_out_when_it_would_win_the_match(sage, match, answer):
    losing = state({6: 13, 13: 2}, {24: 4, 23: 4, 22: 4, 21: 1}, (2, 1), **match)
    offered = STANDARD.rules(7).apply(losing, "resign single").state
    assert sage.choose(situation(offered, 7), random.Random(0)) == answer
