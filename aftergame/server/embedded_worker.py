"""A real Celery worker on threads of the server, for clubs that run no Redis."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from aftergame.celery import QUEUES, app

WORKER_THREADS = 2


@contextmanager
def embedded_worker() -> Iterator[None]:
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        queues=QUEUES,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    thread = threading.Thread(target=worker.start, name="celery", daemon=True)
    thread.start()
    try:
        yield
    finally:
        # Tasks in hand finish. Queued ones are dropped, and the next start sends them again.
        worker.stop()
