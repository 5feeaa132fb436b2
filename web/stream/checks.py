"""Check streams in batches, which takes a few queries where each stream would take its own."""

import asyncio
import time

from web.asgi.thread_pools import run_in_pool
from web.core.api.operation import RequestPool
from web.stream.subscriptions import Subscription, Versions, current_versions

TICK_SECONDS = 0.25
MAX_BATCH = 200


def seconds_to_tick(at_most: float) -> float:
    """Shorten a wait so that it ends on a tick, and routine checks fall due together."""
    return at_most - (time.monotonic() + at_most) % TICK_SECONDS


class Checks:
    """Runs one batch at a time. The checks that are asked for meanwhile make the next."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Subscription, asyncio.Future[Versions | None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def versions_for(self, watch: Subscription) -> Versions | None:
        """Return what `current_versions` says of this subscription, read after this call."""
        answer: asyncio.Future[Versions | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((watch, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        return await asyncio.shield(answer)

    async def _run(self) -> None:
        while self._waiting:
            watches, answers = zip(*self._waiting[:MAX_BATCH], strict=True)
            del self._waiting[:MAX_BATCH]
            try:
                found = await run_in_pool(RequestPool.STREAMS, current_versions, watches)
            except Exception as error:
                for answer in answers:
                    answer.set_exception(error)
            else:
                for answer, versions in zip(answers, found, strict=True):
                    answer.set_result(versions)
