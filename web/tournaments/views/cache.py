"""The cache of what all viewers of a tournament share, kept for each of its revisions."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from math import inf
from typing import Any, TypeVar

from django.utils.translation import get_language

from common import arrivals
from tournaments.services.revision import revision_of

T = TypeVar("T")

MOST_TOURNAMENTS = 16
MOST_VALUES = 100
KEEP_SECONDS = 60  # the forecast also follows the time and the ratings


class RevisionCache:
    """The cached values of one revision of a tournament."""

    def __init__(self, tournament_id: int, revision: str) -> None:
        self.revision = revision
        self.expires_at = time.monotonic() + KEEP_SECONDS
        self._tournament_id = tournament_id
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get_or_set(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return the value for a key. Of all who ask at once, one makes it and the others wait."""
        key = (get_language(), key)
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._values:
                self._values[key] = make()
            value: T = self._values[key]
        return value

    def read(self, key: Hashable, query: Callable[[], T]) -> T:
        """Like `get_or_set`, for a value that comes from the database.

        If the tournament has changed meanwhile, this cache expires.
        """

        def checked() -> T:
            with checking_once():
                _read_from.get().add(self)
                return query()

        return self.get_or_set(key, checked)

    def expire_if_outdated(self) -> None:
        # What was read may be of a later revision, and an undo could make this one current again.
        if revision_of(self._tournament_id).digest != self.revision:
            self.expires_at = -inf

    def has_room_for(self, key: Hashable) -> bool:
        """Return whether to use a key that holds what a viewer typed, and so could be anything."""
        return len(self._values) < MOST_VALUES or (get_language(), key) in self._values


_read_from: ContextVar[set[RevisionCache]] = ContextVar("read_from")


@contextmanager
def checking_once() -> Iterator[None]:
    """Check the revision once, at the end, for all the reads in this block."""
    if _read_from.get(None) is not None:
        yield
        return
    caches: set[RevisionCache] = set()
    token = _read_from.set(caches)
    try:
        yield
    except BaseException:
        for cache in caches:
            cache.expires_at = -inf
        raise
    finally:
        _read_from.reset(token)
    for cache in caches:
        cache.expire_if_outdated()


class _CurrentRevision:
    def __init__(self, tournament_id: int) -> None:
        self._tournament_id = tournament_id
        self._lock = threading.Lock()
        self._cache = RevisionCache(tournament_id, "")
        self._checked_at = -inf

    def cache(self) -> RevisionCache:
        arrived = arrivals.this_request.get()
        with self._lock:
            # One look at the database serves every request that was already waiting.
            if arrived is None or self._checked_at <= arrived:
                began = time.monotonic()
                revision = revision_of(self._tournament_id).digest
                self._checked_at = began
                if revision != self._cache.revision or self._cache.expires_at < began:
                    self._cache = RevisionCache(self._tournament_id, revision)
            return self._cache


_current_revision = lru_cache(MOST_TOURNAMENTS)(_CurrentRevision)


def cache_for(tournament_id: int) -> RevisionCache:
    """Return the cache of a revision that is no older than this request. It checks no access."""
    return _current_revision(tournament_id).cache()
