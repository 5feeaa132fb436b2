"""Record when requests reach this server, so that waiting in it misses no deadline."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta

import msgspec
from django.conf import settings
from django.utils import timezone

from common import pubsub
from common.dispatch import try_to_send

REPORT_SECONDS = 0.5
_SERVER_GONE_AFTER = timedelta(seconds=5)  # one that has not reported for so long is gone
_GIVE_WAY_SECONDS, _LOOK_AGAIN_SECONDS = 0.1, 0.003
_REPORTS_KEY = f"{pubsub.REDIS_CHANNEL}.answered"

# By `time.monotonic`. Both are empty outside a server.
this_request: ContextVar[float | None] = ContextVar("arrived", default=None)
_unanswered: list[float] = []


@contextmanager
def answering_request(arrived: float | None) -> Iterator[None]:
    """Note, on the thread that answers a request, when that request arrived."""
    token = this_request.set(arrived)
    try:
        yield
    finally:
        this_request.reset(token)


def time_since_arrival() -> timedelta:
    """Return how long ago the request on this thread arrived."""
    arrived = this_request.get()
    return timedelta(seconds=0 if arrived is None else time.monotonic() - arrived)


@contextmanager
def holding_deadlines(arrived: float) -> Iterator[None]:
    """Keep deadlines that pass after a request arrived from being enforced until it is answered."""
    _unanswered.append(arrived)
    try:
        yield
    finally:
        _unanswered.remove(arrived)


def give_way() -> None:
    """Wait, though not for long, until no request for a board is in hand. Hold no lock meanwhile.

    Python shares its time evenly among threads, so long work calls this between its steps.
    """
    until = time.monotonic() + _GIVE_WAY_SECONDS
    while _unanswered and time.monotonic() < until:
        time.sleep(_LOOK_AGAIN_SECONDS)


def has_passed(deadline: datetime) -> bool:
    """Return whether a deadline is past, and no request that came in time still waits anywhere."""
    return deadline <= _answered_until_here() and deadline <= answered_until()


def answered_until() -> datetime:
    """Return the moment before which every request that holds deadlines has been answered."""
    return min([_answered_until_here(), *_answered_until_elsewhere()])


def publish_answered_until() -> None:
    """Tell the other servers up to what moment this one has answered."""
    if settings.REDIS_URL:
        times = msgspec.json.encode((timezone.now(), _answered_until_here()))
        try_to_send(lambda: pubsub.redis_client().hset(_REPORTS_KEY, pubsub.THIS_PROCESS, times))


def _answered_until_here() -> datetime:
    earliest = min(_unanswered.copy(), default=None)
    wait = 0 if earliest is None else time.monotonic() - earliest
    return timezone.now() - timedelta(seconds=wait)


def _answered_until_elsewhere() -> list[datetime]:
    answered: list[datetime] = []

    def read_reports() -> None:
        redis = pubsub.redis_client()
        for server, times in redis.hgetall(_REPORTS_KEY).items():
            reported_at, until = msgspec.json.decode(times, type=tuple[datetime, datetime])
            if timezone.now() - reported_at > _SERVER_GONE_AFTER:
                redis.hdel(_REPORTS_KEY, server)
            elif server != pubsub.THIS_PROCESS.encode():
                answered.append(until)

    if settings.REDIS_URL:
        try_to_send(read_reports)
    return answered
