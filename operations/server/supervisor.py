"""The parent process of `aftergame serve --workers`, which keeps the web workers running.

It accepts each connection itself, and passes it to the worker that has the fewest open. Workers
that shared the listening socket would take connections unevenly, and keep them for hours.
"""

import asyncio
import logging
import socket
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import connection

from common.backoff import Backoff, Cooldown
from common.errors import Refusal
from operations.server.lifespan import STOP_SIGNALS
from operations.server.scheduler import run_start_up_jobs
from operations.server.web_worker import CONNECTION, START

logger = logging.getLogger(__name__)

MAX_WORKERS = 16
DATABASE_CONNECTIONS_EACH = 43
STOP_SECONDS = 30  # after which a worker that has been told to stop is killed
_RESTART = Backoff(first_seconds=0.5, max_seconds=10)
_RETRY_SECONDS = 0.01


def require_possible(workers: int) -> None:
    """Refuse a number of web workers that this club's settings or database cannot support."""
    if not 1 <= workers <= MAX_WORKERS:
        raise Refusal("workers", f"--workers is a number from 1 to {MAX_WORKERS}, not {workers}.")
    if workers == 1:
        return
    if connection.vendor != "postgresql" or not settings.REDIS_URL:
        lacking = "REDIS_URL is not set" if connection.vendor == "postgresql" else "this is SQLite"
        raise Refusal(
            "workers",
            f"--workers {workers} needs PostgreSQL and Redis, and {lacking}. "
            "Set DATABASE_URL and REDIS_URL, or leave --workers out.",
        )
    with connection.cursor() as cursor:
        cursor.execute("SHOW max_connections")
        allowed, needed = int(cursor.fetchone()[0]), workers * DATABASE_CONNECTIONS_EACH
    if allowed < needed:
        raise Refusal(
            "workers",
            f"--workers {workers} can take {needed} database connections, and PostgreSQL allows "
            f"{allowed}. Raise its max_connections, or ask for fewer workers.",
        )


def serve(listener: socket.socket, workers: int, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, and return once every worker has stopped."""
    asyncio.run(_Supervisor(listener).run(workers, on_ready))


class _Worker:
    """A web worker's process, and this end of the socket that leads to it."""

    def __init__(self, process: asyncio.subprocess.Process, channel: socket.socket) -> None:
        self.process, self._channel = process, channel
        self.open_connections = 0

    async def has_loaded(self) -> bool:
        return bool(await self._receive(1))

    async def start(self) -> bool:
        """Tell a worker that has loaded to serve, and return whether it does."""
        with suppress(OSError):
            self._channel.send(START)
        return bool(await self._receive(1))

    def take(self, client: socket.socket) -> bool:
        """Pass it a connection, and return False if it is too far behind, or has just died."""
        try:
            socket.send_fds(self._channel, [CONNECTION], [client.fileno()])
        except OSError:
            return False
        self.open_connections += 1
        return True

    async def count_closed_connections(self) -> None:
        """Return only when the worker stops serving."""
        while closed := await self._receive(4096):
            self.open_connections -= len(closed)

    async def stop(self) -> None:
        self._channel.close()
        try:
            await asyncio.wait_for(self.process.wait(), STOP_SECONDS)
        except TimeoutError:
            self.process.kill()
            await self.process.wait()

    async def _receive(self, size: int) -> bytes:
        try:
            return await asyncio.get_running_loop().sock_recv(self._channel, size)
        except ConnectionError:
            return b""


class _Supervisor:
    def __init__(self, listener: socket.socket) -> None:
        self._listener = listener
        self._running: set[_Worker] = set()
        self._serving: deque[_Worker] = deque()  # the one that was last given a connection is last

    async def run(self, count: int, on_ready: Callable[[], None]) -> None:
        serving = asyncio.create_task(self._serve(count, on_ready))
        for stop in STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        try:
            with suppress(asyncio.CancelledError):
                await serving
        finally:
            self._listener.close()
            await asyncio.gather(*(worker.stop() for worker in self._running))

    async def _serve(self, count: int, on_ready: Callable[[], None]) -> None:
        workers = [await self._spawn() for _ in range(count)]
        _require_all(await asyncio.gather(*(worker.has_loaded() for worker in workers)))
        # Only now, so that the time that loading took is given back to the clocks too.
        await asyncio.to_thread(run_start_up_jobs)
        _require_all(await asyncio.gather(*(worker.start() for worker in workers)))
        async with asyncio.TaskGroup() as tasks:
            for worker in workers:
                tasks.create_task(self._keep_running(worker))
            tasks.create_task(self._accept_connections())
            on_ready()

    async def _spawn(self) -> _Worker:
        host = self._listener.getsockname()[0]
        ours, theirs = socket.socketpair()
        ours.setblocking(False)
        with theirs:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "aftergame", "serve"),
                *(f"--host={host}", f"--supervisor={theirs.fileno()}"),
                pass_fds=[theirs.fileno()],
            )
        worker = _Worker(process, ours)
        self._running.add(worker)
        return worker

    async def _keep_running(self, worker: _Worker) -> None:
        while True:
            self._serving.append(worker)
            await worker.count_closed_connections()
            self._serving.remove(worker)
            await self._retire(worker)
            worker = await self._replacement()

    async def _replacement(self) -> _Worker:
        cooldown = Cooldown(_RESTART)
        while True:
            try:
                worker = await self._spawn()
            except OSError as error:
                logger.warning("A web worker cannot be started: %s", error)
            else:
                if await worker.has_loaded() and await worker.start():
                    return worker
                await self._retire(worker)
            await asyncio.sleep(cooldown.record_failure())

    async def _retire(self, worker: _Worker) -> None:
        await worker.stop()
        self._running.remove(worker)
        pid, status = worker.process.pid, worker.process.returncode
        logger.warning("Web worker %s ended with status %s. Starting another.", pid, status)

    async def _accept_connections(self) -> None:
        self._listener.setblocking(False)
        while True:
            try:
                client, _ = await asyncio.get_running_loop().sock_accept(self._listener)
            except OSError:  # the client gave up, or the machine is short of something
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            with client:
                while not self._pass_on(client):
                    await asyncio.sleep(_RETRY_SECONDS)
            await asyncio.sleep(0)  # a queue of clients must not keep the workers from being heard

    def _pass_on(self, client: socket.socket) -> bool:
        for worker in sorted(self._serving, key=lambda worker: worker.open_connections):
            if worker.take(client):
                self._serving.remove(worker)
                self._serving.append(worker)
                return True
        return False


def _require_all(have_started: list[bool]) -> None:
    if not all(have_started):
        raise Refusal("workers", "A web worker could not start. The log above says why.")
