"""Work that is due at a time, not on a request. Every server does each chore, over and over.

A chore finds its work in the database, so it must be safe for two servers to do it at once.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Chore:
    do: Callable[[], object]
    every_seconds: float
    at_start: Callable[[], object] | None = None  # done once, before any request is served


CHORES: list[Chore] = []  # each app adds its own when it is ready
