"""Does the chores, each on its own thread, so that a slow one cannot hold up the clocks."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, close_old_connections, connection

from club.chores import CHORES, Chore

logger = logging.getLogger(__name__)


@contextmanager
def sweeper() -> Iterator[None]:
    for chore in CHORES:
        if chore.at_start:
            _attempt(chore.at_start)
    connection.close()
    stop = threading.Event()
    threads = [
        threading.Thread(target=_repeat, args=(chore, stop), name="sweeper", daemon=True)
        for chore in CHORES
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def _repeat(chore: Chore, stop: threading.Event) -> None:
    _attempt(chore.do)
    while not stop.wait(chore.every_seconds):
        _attempt(chore.do)
    connection.close()


def _attempt(work: Callable[[], object]) -> None:
    try:
        close_old_connections()
        work()
    except (OperationalError, InterfaceError) as error:
        logger.warning("The sweeper cannot reach the database: %s", error)
    except Exception:  # if the sweeper died, a lost task would stall its match for good
        logger.exception("A chore failed.")
