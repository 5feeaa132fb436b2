"""Ask the engine where there is one, and our own bot whenever it cannot answer."""

import logging
import random
import threading
from functools import cache
from importlib.util import find_spec

from games.bots.backgammon import simple
from games.bots.engine_process import EngineFailure, EngineProcess
from games.bots.situation import Situation

logger = logging.getLogger(__name__)

OWN_BOTS = {"backgammon": simple.choose}
ENGINE_MODULES = {"backgammon": "games.bots.backgammon.sage"}


class _Engines(threading.local):
    """Each worker thread has its own engine processes, so that searches run side by side."""

    def __init__(self) -> None:
        self.by_variant = {key: EngineProcess(module) for key, module in ENGINE_MODULES.items()}


_engines = _Engines()


@cache
def engine_installed() -> bool:
    return find_spec("bgsage") is not None


def choose_action(situation: Situation, use_engine: bool) -> str:
    if len(situation.actions) == 1:
        return situation.actions[0]
    engine = _engines.by_variant.get(situation.variant) if engine_installed() else None
    if use_engine and engine and not engine.resting:
        try:
            return engine.ask(situation)
        except EngineFailure as failure:
            logger.warning("The engine %s; the simple bot plays for now.", failure)
    try:
        return OWN_BOTS[situation.variant](situation, random.Random())
    except Exception:  # the same fault would come back on every retry, and stall the match
        logger.exception("The simple bot failed on %s; it sends the first action.", situation)
        return situation.actions[0]
