import pytest

from games.engine.cube import evaluate_cube
from games.engine.effort import CHAMPION, ONE_PLY, TWO_PLY, VERDICT
from games.engine.plays import rank_plays
from games.engine.position import EnginePosition
from games.engine.rolls import expected_equity, luck_of
from games.positions.ids import read_id
from games.positions.snapshot import ROLLS
from tests.support.boards import MY_START, THEIR_START, position

pytestmark = pytest.mark.usefixtures("sage")

START = position(MY_START, THEIR_START)
HOLDING = EnginePosition(
    position(
        {2: 2, 4: 2, 5: 3, 6: 4, 8: 1, 11: 1, 20: 2}, {23: 2, 22: 2, 21: 2, 19: 3, 12: 5, 1: 1}
    ),
    dice=(6, 3),
    away=1,
    opponent_away=1,
)


def test_a_deeper_look_changes_the_play():
    """gnubg agrees, by 0.045."""
    engine_position = EnginePosition.of(
        read_id("XGID=---bAaD-C-a-dC---bBe-A-A--:0:0:-1:54:0:0:0:7:10")
    )
    found = [rank_plays(engine_position, effort)[0].play for effort in (ONE_PLY, TWO_PLY, CHAMPION)]
    assert found == ["13/4*", "13/4*", "20/15 6/2*"]


@pytest.mark.parametrize("effort", [ONE_PLY, CHAMPION, VERDICT])
def test_every_legal_play_is_ranked_once_and_in_order(effort):
    ranked = rank_plays(HOLDING, effort)
    assert sorted(rated.play for rated in ranked) == sorted(HOLDING.plays())
    equities = [round(rated.equity, 5) for rated in ranked]
    assert equities == sorted(equities, reverse=True)


@pytest.mark.parametrize("effort", [ONE_PLY, CHAMPION, VERDICT])
def test_checkers_leave_the_winners_home_in_the_way_that_best_saves_a_backgammon(effort):
    """At 1-ply and 2-ply 23/17 looks as good. By gnubg it loses 0.53."""
    engine_position = EnginePosition.of(
        read_id("XGID=-Da-aaaaa----------bbcb---:1:1:-1:51:0:0:0:7:10")
    )
    assert rank_plays(engine_position, effort)[0].play == "23/18 19/18"


def test_a_clear_play_gets_no_deep_search():
    assert {rated.plies for rated in rank_plays(EnginePosition(START, (3, 1)), CHAMPION)} == {1}


def test_a_cube_decision_gets_the_depth_that_it_needs():
    far_behind = EnginePosition(position({6: 15}, {24: 10}))
    clear, close = (
        EnginePosition(position({4: 3, 5: 3, 6: 3}, {19: 3, 20: 3, 21: n})) for n in (4, 3)
    )
    assert [evaluate_cube(each, CHAMPION, False).plies for each in (far_behind, clear, close)] == [
        1,
        2,
        3,
    ]
    assert evaluate_cube(far_behind, VERDICT).plies == 2


def test_out_of_time_the_best_answer_so_far_stands():
    hurried = VERDICT._replace(seconds=0, close_cube=9)
    assert rank_plays(HOLDING, hurried) == rank_plays(HOLDING, ONE_PLY)
    assert evaluate_cube(EnginePosition(START), hurried).plies == 2
    assert evaluate_cube(EnginePosition(START), hurried._replace(seconds=9)).plies == 3


def test_time_that_runs_out_within_a_stage_keeps_what_the_stage_found(monkeypatch):
    ticks = iter(range(100))
    monkeypatch.setattr("games.engine.plays.monotonic", lambda: next(ticks))
    ranked = rank_plays(HOLDING, VERDICT._replace(seconds=4))
    assert [rated.plies for rated in ranked[:4]] == [2, 2, 2, 1]


@pytest.mark.parametrize("theirs", [{24: 1}, {12: 14}], ids=["lost", "won"])
def test_checkers_come_off_even_when_no_play_can_change_the_result(theirs):
    engine_position = EnginePosition(position({6: 4, 3: 2, 2: 2}, theirs), (3, 2))
    assert rank_plays(engine_position, CHAMPION)[0].play == "3/off 2/off"


def test_luck_averages_nothing_over_all_rolls():
    lucks = {roll: luck_of(HOLDING._replace(dice=roll), is_opening=False) for roll in ROLLS}
    assert expected_equity(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks.values()) > 0.1


def test_the_luck_of_a_last_roll_is_exact():
    last_roll = EnginePosition(position({5: 1, 2: 1}, {24: 1}), owns_cube=False, cube=2)
    assert luck_of(last_roll._replace(dice=(6, 6)), False) == pytest.approx(1 - 2 / 36, abs=1e-4)
    assert luck_of(last_roll._replace(dice=(2, 1)), False) == pytest.approx(-1 - 2 / 36, abs=1e-4)


def test_an_opening_roll_is_measured_against_an_even_game():
    opening = EnginePosition(START, (3, 1), away=7, opponent_away=7)
    assert luck_of(opening, True) == pytest.approx(rank_plays(opening, ONE_PLY)[0].equity, abs=1e-4)


def test_the_search_with_the_cube_settles_a_near_tie():
    """gnubg agrees, by 0.036."""
    engine_position = EnginePosition.of(read_id("tmwzAAPbzgMEAg:MIHqACAAEAAE"))
    without_it = CHAMPION._replace(stages=CHAMPION.stages[:-1])
    found = [rank_plays(engine_position, effort)[0].play for effort in (without_it, CHAMPION)]
    assert found == ["14/12 6/1", "14/7"]
