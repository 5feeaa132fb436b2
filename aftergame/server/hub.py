"""Routes announcements to this process's streams, and lets them share what they read."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Any, Protocol, TypeVar

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from aftergame.server.threads import in_thread
from club import live

logger = logging.getLogger(__name__)
T = TypeVar("T")

RECONNECT_SECONDS = 1
PING_SECONDS = 10


class Listener(Protocol):
    def notice(self, topic: str | None) -> None:
        """None means that anything may have changed."""

    def close(self) -> None: ...


class Hub:
    def __init__(self) -> None:
        self._topics_of: dict[Listener, set[str]] = {}
        self._listeners_to: defaultdict[str, set[Listener]] = defaultdict(set)
        self._reads: dict[Hashable, asyncio.Future[Any]] = {}
        self._closed = False

    @property
    def stream_count(self) -> int:
        return len(self._topics_of)

    def join(self, listener: Listener, topics: list[str]) -> None:
        self._topics_of.setdefault(listener, set()).update(topics)
        for topic in topics:
            self._listeners_to[topic].add(listener)
        if self._closed:
            listener.close()

    def leave(self, listener: Listener) -> None:
        for topic in self._topics_of.pop(listener):
            self._listeners_to[topic].discard(listener)
            if not self._listeners_to[topic]:
                del self._listeners_to[topic]

    def close(self) -> None:
        self._closed = True
        for listener in self._topics_of:
            listener.close()

    async def read(self, load: Callable[[Any], T], what: Hashable) -> T:
        """A thousand watchers of one match cost one query."""
        key, reads = (load, what), self._reads
        if key not in reads:
            reads[key] = in_thread(load, what)
            reads[key].add_done_callback(lambda _: reads.pop(key))
        result: T = await asyncio.shield(reads[key])
        return result

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def from_any_thread(topic: str) -> None:
            loop.call_soon_threadsafe(self._deliver, topic)

        live.local_listeners.append(from_any_thread)
        subscriber = asyncio.create_task(self._follow_redis()) if settings.REDIS_URL else None
        try:
            yield
        finally:
            live.local_listeners.remove(from_any_thread)
            if subscriber:
                subscriber.cancel()

    def _deliver(self, topic: str | None) -> None:
        # A read that is already under way may predate this change, so nobody else joins it.
        self._reads = {}
        listeners = self._topics_of if topic is None else self._listeners_to.get(topic, ())
        for listener in listeners:
            listener.notice(topic)

    async def _follow_redis(self) -> None:
        while True:
            try:
                await self._subscribe()
            except (RedisError, OSError) as error:
                logger.info("Lost Redis (%s); subscribing again.", error)
                await asyncio.sleep(RECONNECT_SECONDS)

    async def _subscribe(self) -> None:
        redis = Redis.from_url(settings.REDIS_URL, health_check_interval=PING_SECONDS)
        async with redis, redis.pubsub() as subscription:
            await subscription.subscribe(live.REDIS_CHANNEL)
            while True:
                message = await subscription.get_message(timeout=PING_SECONDS)
                if message and message["type"] == "subscribe":
                    self._deliver(None)  # whatever was announced before this is lost
                elif message and message["type"] == "message":
                    self._deliver(message["data"].decode(errors="replace"))
