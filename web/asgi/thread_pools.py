"""The threads that run Django, in a pool for each kind of request, so none waits for another.

Each thread keeps one database connection, and is started only when it is first needed.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import close_old_connections, connection
from django.urls import Resolver404, resolve

from web.core.api.operation import RequestPool, operation_of

T = TypeVar("T")

POOL_SIZES = {
    RequestPool.MOVES: 6,
    RequestPool.BOARD: 4,
    RequestPool.DESK: 3,
    RequestPool.CHANGES: 6,
    RequestPool.READING: 6,
    RequestPool.STREAMS: 2,
}
# Python runs one thread at a time, and changing threads is dear, so more at once are slower.
# A move waits often for PostgreSQL and Redis, though, and a second one can run meanwhile.
STARTED_AT_ONCE = {
    RequestPool.MOVES: 2 if connection.vendor == "postgresql" else 1,
    RequestPool.READING: 1,
}
QUICK_SECONDS = 0.05  # a request that takes longer stops holding up the next

_executors = {
    pool: ThreadPoolExecutor(size, pool.name.lower()) for pool, size in POOL_SIZES.items()
}


def run_in_pool(pool: RequestPool, work: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
    return asyncio.get_running_loop().run_in_executor(_executors[pool], _run, work, *arguments)


def _run(work: Callable[..., T], *arguments: Any) -> T:
    close_old_connections()
    return work(*arguments)


@lru_cache(1024)
def pool_for(method: str, path: str) -> RequestPool:
    """Return the pool that a route declares, or else the usual one for its method."""
    try:
        view = resolve(path).func
    except Resolver404:
        return RequestPool.READING
    usual = RequestPool.READING if method in ("GET", "HEAD") else RequestPool.CHANGES
    if operation := operation_of(view, method):
        return operation.pool or (RequestPool.DESK if operation.is_for_staff else usual)
    return getattr(view, "pool", None) or usual  # a page's


class RequestQueues:
    """Queues requests for threads. Except for moves, no one address may hold all of a pool's."""

    def __init__(self) -> None:
        self._shares: WeakValueDictionary[tuple[RequestPool, str], asyncio.Semaphore]
        self._shares = WeakValueDictionary()
        self._turns = {pool: asyncio.Semaphore(most) for pool, most in STARTED_AT_ONCE.items()}

    async def run(self, pool: RequestPool, address: str, work: Callable[[], T]) -> T:
        async with self._address_quota(pool, address):
            if pool not in self._turns:
                return await run_in_pool(pool, work)
            async with self._turns[pool]:
                answer = run_in_pool(pool, work)
                await asyncio.wait([answer], timeout=QUICK_SECONDS)
            return await answer

    def _address_quota(self, pool: RequestPool, address: str) -> AbstractAsyncContextManager[None]:
        if pool is RequestPool.MOVES or not settings.RATE_LIMITS:
            return nullcontext()
        return self._shares.setdefault((pool, address), asyncio.Semaphore(POOL_SIZES[pool] - 1))
