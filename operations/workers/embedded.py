"""Real Celery workers on threads of the server, for clubs that run no Redis."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings

from analysis.services import analysis_worker
from operations.workers.celery_app import ANALYSIS, BOTS, RECORDS, REMINDERS, WEBHOOKS, new_app
from webhooks.services.webhooks import MAX_WEBHOOKS

BOT_THREADS = 2


@contextmanager
def embedded_worker() -> Iterator[None]:
    with ExitStack() as running:
        running.enter_context(_worker(BOTS, BOT_THREADS, polling_interval=0.01))
        running.enter_context(_worker(RECORDS, threads=1))
        if settings.SENDS_MAIL:
            running.enter_context(_worker(REMINDERS, threads=1))
        running.enter_context(_worker(WEBHOOKS, MAX_WEBHOOKS, polling_interval=0.25))
        running.enter_context(_worker(ANALYSIS, threads=1))
        running.enter_context(analysis_worker.interruptible())
        yield


@contextmanager
def _worker(queue: str, threads: int, **transport_options: float) -> Iterator[None]:
    # An app remembers which queues its worker reads, so each worker needs its own.
    app = new_app()
    app.conf.broker_transport_options |= transport_options
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=threads,
        queues=[queue],
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    thread = threading.Thread(target=worker.start, name=f"celery-{queue}", daemon=True)
    thread.start()
    try:
        yield
    finally:
        # Tasks in hand finish. Queued ones are dropped, and the next start sends them again.
        worker.stop()
