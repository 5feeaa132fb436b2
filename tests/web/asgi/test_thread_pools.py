"""What waits for what, with requests that stand still until they are let go."""

import asyncio
import threading
from contextlib import asynccontextmanager
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from common import arrivals
from web.asgi import handler
from web.asgi.thread_pools import POOL_SIZES
from web.asgi.wsgi_bridge import BufferedResponse
from web.core.api.operation import RequestPool
from web.stream.hub import Hub

HALL, ELSEWHERE = "192.0.2.1", "192.0.2.2"
PAGE = ("GET", "/tournaments/1/")
MOVE = ("POST", "/api/v1/matches/1/actions/")
STEPS = ("GET", "/api/v1/matches/1/steps/")
SIGNING_IN = ("POST", "/sign-in/")
URGENT = [
    MOVE,
    STEPS,
    ("GET", "/api/v1/matches/1/"),
    ("PUT", "/api/v1/matches/1/result/"),
    ("GET", "/desk/tournaments/1/"),
]


class Server:
    def __init__(self):
        self.application = handler.Application(Hub(), max_streams=10)
        self.begun, self.may_finish = [], threading.Event()

    def call_django(self, _, scope, body):
        if scope["query_string"] == b"slow":
            self.begun.append(scope)
            self.may_finish.wait()
        return BufferedResponse(200, [], b"")

    async def status_of(self, address, method, path, query=b""):
        scope = {
            "client": (address, 1),
            "type": "http",
            "method": method,
            "path": path,
            "headers": [],
        }
        scope |= {"raw_path": b"", "query_string": query}
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": b"", "more_body": False})
        await self.application(scope, received.get, sent.put)
        return sent.get_nowait()["status"]

    @asynccontextmanager
    async def stalled_by(self, addresses, request, threads):
        slow = asyncio.gather(*(self.status_of(each, *request, b"slow") for each in addresses))
        try:
            async with asyncio.timeout(60):
                while len(self.begun) < threads:
                    await asyncio.sleep(0.01)
                yield
            assert len(self.begun) == threads
        finally:
            self.may_finish.set()
        assert await slow == [200] * len(addresses)


@pytest.fixture
def server(monkeypatch):
    made = Server()
    monkeypatch.setattr(handler, "call_django", made.call_django)
    return made


@pytest.mark.parametrize(
    ("crowd", "pool"), [(PAGE, RequestPool.READING), (SIGNING_IN, RequestPool.CHANGES)]
)
def test_moves_steps_and_the_desk_do_not_wait_for_a_hall_of_phones(server, crowd, pool):
    phones = [HALL] * 50 + [f"198.51.100.{number}" for number in range(50)]

    async def evening():
        async with server.stalled_by(phones, crowd, POOL_SIZES[pool]):
            return [await server.status_of(HALL, *request) for request in URGENT]

    assert asyncio.run(evening()) == [200] * len(URGENT)


def test_a_move_that_is_stuck_does_not_hold_up_the_next(server):
    async def evening():
        stuck = POOL_SIZES[RequestPool.MOVES] - 1
        async with server.stalled_by([HALL] * stuck, MOVE, stuck):
            return await server.status_of(HALL, *MOVE)

    assert asyncio.run(evening()) == 200


def test_long_work_gives_way_to_a_move_but_not_for_ever(monkeypatch):
    naps = []
    monkeypatch.setattr(
        arrivals, "time", SimpleNamespace(monotonic=lambda: sum(naps), sleep=naps.append)
    )
    arrivals.give_way()
    assert naps == []
    with arrivals.holding_deadlines(0.0):
        arrivals.give_way()
    assert sum(naps) == pytest.approx(0.1, abs=0.01)


def test_one_address_cannot_hold_up_the_pages_of_another(server):
    async def evening():
        async with server.stalled_by([HALL] * 20, PAGE, POOL_SIZES[RequestPool.READING] - 1):
            return await server.status_of(ELSEWHERE, *PAGE)

    assert asyncio.run(evening()) == 200


@pytest.mark.parametrize(("waiting", "holds_it"), [(MOVE, True), (STEPS, True), (PAGE, False)])
def test_a_deadline_waits_for_a_request_of_the_board_that_came_in_time(server, waiting, holds_it):
    async def evening():
        before = timezone.now() - timedelta(milliseconds=1)
        async with server.stalled_by([HALL], waiting, threads=1):
            deadline = timezone.now()
            await asyncio.sleep(0.002)
            assert arrivals.has_passed(before)
            assert arrivals.has_passed(deadline) != holds_it
        assert arrivals.has_passed(deadline)

    asyncio.run(evening())
