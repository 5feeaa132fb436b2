"""The threads on which Django runs. Each keeps one database connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections

REQUEST_THREADS = 12
T = TypeVar("T")

_pool = ThreadPoolExecutor(REQUEST_THREADS, thread_name_prefix="django")


def in_thread(work: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
    def run() -> T:
        close_old_connections()
        return work(*arguments)

    return asyncio.get_running_loop().run_in_executor(_pool, run)
