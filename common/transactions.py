"""The transaction in which everything is written."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from django.db import connection, transaction

# SQLite makes a second writer sleep and poll. Queueing here instead keeps waits short.
_sqlite_writer = threading.Lock()


@contextmanager
def write_transaction() -> Iterator[None]:
    """Open a transaction for writing. On SQLite, this process's writers queue for it."""
    with ExitStack() as queue:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            queue.enter_context(_sqlite_writer)
        with transaction.atomic():
            # First among the commit hooks, so that no writer waits on a slow broker.
            transaction.on_commit(queue.close)
            yield


def one_write() -> AbstractContextManager[None]:
    """Return what a single `update_and_insert` must run in: on PostgreSQL, nothing."""
    return nullcontext() if connection.vendor == "postgresql" else write_transaction()
