import pytest

from games.bots import choose
from games.bots.engine_process import EngineFailure, EngineProcess
from tests.support.boards import situation, state
from tests.support.programs import require_engine

OPENING = situation(state(roll=(3, 1)), 5)
BROKEN_ENGINES = {
    "missing": "import an_engine_that_is_not_installed",
    "crashing": "import os, signal; os.kill(os.getpid(), signal.SIGKILL)",
    "hanging": "import time; time.sleep(600)",
    "cheating": "input(); print('24/off', flush=True)",
}


@pytest.fixture
def engine_from(tmp_path, monkeypatch):
    def write(source, time_limit=30):
        (tmp_path / "some_engine.py").write_text(source)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        return EngineProcess("some_engine", time_limit)

    return write


def test_the_engine_answers_from_its_own_process():
    require_engine()
    engine = EngineProcess(choose.ENGINE_MODULES["backgammon"])
    assert [engine.ask(OPENING), engine.ask(situation(state(), 5))] == ["8/5 6/5", "roll"]
    engine.close()


def test_what_an_engine_prints_is_not_taken_for_its_answer(engine_from):
    engine = engine_from(
        "from games.bots.engine_process import answer_questions\n"
        "answer_questions(lambda s: print('thinking', flush=True) or s.actions[-1])"
    )
    assert engine.ask(OPENING) == OPENING.actions[-1]
    engine.close()


@pytest.mark.parametrize("fault", BROKEN_ENGINES)
def test_a_broken_engine_fails_and_rests(engine_from, fault):
    engine = engine_from(BROKEN_ENGINES[fault], time_limit=1)
    with pytest.raises(EngineFailure):
        engine.ask(OPENING)
    assert engine.resting


def test_the_simple_bot_plays_when_the_engine_fails(engine_from, monkeypatch, caplog):
    require_engine()
    crashing = engine_from(BROKEN_ENGINES["crashing"])
    monkeypatch.setitem(choose._engines.by_variant, "backgammon", crashing)
    assert [choose.choose_action(OPENING, use_engine=True) for _ in range(2)] == ["8/5 6/5"] * 2
    assert caplog.text.count("the simple bot plays") == 1
