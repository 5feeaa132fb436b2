"""Picks up what a lost task or a restart left behind. Every server runs one; they do not clash."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.db import InterfaceError, OperationalError, close_old_connections, connection

from club.services.housekeeping import forget_expired
from games.services.bot_queue import recall_bots

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
SWEEPS_BETWEEN_TIDYING = 600


@contextmanager
def sweeper() -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_sweep_until, args=(stop,), name="sweeper", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _sweep_until(stop: threading.Event) -> None:
    for sweeps in count():
        try:
            close_old_connections()
            recall_bots(overdue_only=sweeps > 0)
            if sweeps % SWEEPS_BETWEEN_TIDYING == 0:
                forget_expired()
        except (OperationalError, InterfaceError) as error:
            logger.warning("The sweeper cannot reach the database: %s", error)
        except Exception:  # if the sweeper died, a lost task would stall its match for good
            logger.exception("A sweep failed.")
        if stop.wait(SWEEP_SECONDS):
            break
    connection.close()
