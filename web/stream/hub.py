"""Route announcements, local or from Redis, to this process's streams, and share their reads."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Any, Protocol, TypeVar

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from common import pubsub
from common.outages import is_outage
from games.services.match_store import SavedMove
from web.asgi.thread_pools import run_in_pool
from web.core.api.operation import RequestPool
from web.stream.checks import Checks
from web.stream.messages import move_message
from web.stream.subscriptions import versions_of

logger = logging.getLogger(__name__)

T = TypeVar("T")
CACHE_SECONDS = 15
POLL_SECONDS = 2
POLL_SECONDS_WITHOUT_REDIS = 15  # then only a command run beside the server goes unannounced
RECONNECT_SECONDS = 1
PING_SECONDS = 10
Deliver = Callable[[str | None], None]


class Listener(Protocol):
    def notice(self, topic: str | None, news: object) -> None:
        """Take an announcement. A topic of None means that anything may have changed."""

    def close(self) -> None: ...

    def has_missed(self, match_id: int, version: int) -> bool: ...


class Hub:
    def __init__(self) -> None:
        self._topics_of: dict[Listener, set[str]] = {}
        self._listeners_to: defaultdict[str, set[Listener]] = defaultdict(set)
        self._reads: dict[Hashable, asyncio.Future[Any]] = {}
        self._kept: dict[str, asyncio.Future[Any]] = {}  # by topic
        self.checks = Checks()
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

    async def read(self, pool: RequestPool, load: Callable[[Any], T], what: Hashable) -> T:
        """Return `load(what)`, joining any such read under way, so that many watchers cost one."""
        key, reads = (pool, load, what), self._reads
        if key not in reads:
            reads[key] = run_in_pool(pool, load, what)
            reads[key].add_done_callback(lambda _: reads.pop(key))
        result: T = await asyncio.shield(reads[key])
        return result

    async def read_cached(self, topic: str, load: Callable[[], T]) -> T:
        """Return `load()`, cached until its topic is announced.

        The cache also expires, as an announcement can be lost.
        """
        if topic not in self._kept:
            self._kept[topic] = run_in_pool(RequestPool.READING, load)
            loop = asyncio.get_running_loop()
            loop.call_later(CACHE_SECONDS, self._forget, topic, id(self._kept[topic]))
        read = self._kept[topic]
        try:
            result: T = await asyncio.shield(read)
        except Exception:
            self._forget(topic, id(read))
            raise
        return result

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def from_any_thread(topic: str, news: object) -> None:
            # Written once, by the thread that made the move: another would compete with it.
            if isinstance(news, SavedMove) and topic in self._listeners_to:
                news = move_message(news)
            loop.call_soon_threadsafe(self._deliver, topic, news)

        pubsub.local_listeners.append(from_any_thread)
        tasks = [asyncio.create_task(self._poll())]
        if settings.REDIS_URL:
            tasks.append(asyncio.create_task(_relay_from_redis(self._deliver)))
        try:
            yield
        finally:
            pubsub.local_listeners.remove(from_any_thread)
            for task in tasks:
                task.cancel()

    def _forget(self, topic: str, read_id: int) -> None:
        """Drop a cached read.

        It goes by id, so that a timer keeps no large, replaced read alive.
        """
        if id(self._kept.get(topic)) == read_id:
            del self._kept[topic]

    def _deliver(self, topic: str | None, news: object = None) -> None:
        # A read that is already under way may predate this change, so nobody else joins it.
        self._reads = {}
        if topic is None:
            self._kept.clear()
        else:
            self._kept.pop(topic, None)
        listeners = self._topics_of if topic is None else self._listeners_to.get(topic, ())
        for listener in listeners:
            listener.notice(topic, news)

    async def _poll(self) -> None:
        """Poll for moves whose announcements were lost, since the opponent's clock is running."""
        while True:
            await asyncio.sleep(POLL_SECONDS if settings.REDIS_URL else POLL_SECONDS_WITHOUT_REDIS)
            try:
                await self._deliver_missed_moves()
            except Exception as error:
                if not is_outage(error):
                    logger.exception("Looking for missed moves failed.")

    async def _deliver_missed_moves(self) -> None:
        match_ids = pubsub.ids_in_topics("match", self._listeners_to)
        if not match_ids:
            return
        for match_id, version in (
            await run_in_pool(RequestPool.STREAMS, versions_of, match_ids)
        ).items():
            topic = pubsub.topic("match", match_id)
            listeners = self._listeners_to.get(topic, ())
            if any(listener.has_missed(match_id, version) for listener in listeners):
                self._deliver(topic)


async def _relay_from_redis(deliver: Deliver) -> None:
    """Deliver the announcements of other processes, subscribing again if Redis is lost."""
    while True:
        try:
            await _subscribe(deliver)
        except (RedisError, OSError) as error:
            logger.info("Lost Redis (%s); subscribing again.", error)
            await asyncio.sleep(RECONNECT_SECONDS)


async def _subscribe(deliver: Deliver) -> None:
    redis = Redis.from_url(settings.REDIS_URL, health_check_interval=PING_SECONDS)
    async with redis, redis.pubsub() as subscription:
        await subscription.subscribe(pubsub.REDIS_CHANNEL)
        while True:
            message = await subscription.get_message(timeout=PING_SECONDS)
            if message and message["type"] == "subscribe":
                deliver(None)  # whatever was announced before this is lost
            elif message and message["type"] == "message":
                sender, _, topic = message["data"].decode(errors="replace").partition(" ")
                if sender != pubsub.THIS_PROCESS:
                    deliver(topic)
