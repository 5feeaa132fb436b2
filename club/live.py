"""Tell open streams that something changed. The database says what; a lost hint costs only time."""

from collections.abc import Callable
from functools import cache, partial

import redis
from django.conf import settings

from club.hints import send_on_commit

REDIS_CHANNEL = "aftergame.live"

# Without Redis everything runs in one process, and its server listens here.
local_listeners: list[Callable[[str], None]] = []


def topic(kind: str, number: int) -> str:
    return f"{kind}:{number}"


def announce(kind: str, number: int) -> None:
    send_on_commit(partial(_publish, topic(kind, number)))


def _publish(changed: str) -> None:
    if settings.REDIS_URL:
        _redis().publish(REDIS_CHANNEL, changed)
    else:
        for listener in local_listeners:
            listener(changed)


@cache
def _redis() -> redis.Redis:
    timeout = settings.REDIS_TIMEOUT_SECONDS
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=timeout, socket_connect_timeout=timeout
    )
