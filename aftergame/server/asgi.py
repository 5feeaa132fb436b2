"""The front door: read a request whole, hand it to Django, and keep streams off its threads."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from aftergame.api.core import problems
from aftergame.server.hub import Hub
from aftergame.server.streams import Send, Stream
from aftergame.server.threads import in_thread
from aftergame.server.wsgi import Answer, Scope, ask_django

Receive = Callable[[], Awaitable[dict[str, Any]]]

BODY_SECONDS = 15
DRAIN_SECONDS = 2
MAX_HEAD_BYTES = 16 * 1024


class _TooLarge(Exception):
    pass


class _Disconnected(Exception):
    pass


class Application:
    def __init__(self, hub: Hub, max_streams: int) -> None:
        self._hub = hub
        self._max_streams = max_streams
        self._django = WSGIHandler()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            answer = await self._answer(scope, receive)
        except _Disconnected:
            return
        except _TooLarge:
            await _refuse_body(Answer.of(problems.too_large()), receive, send)
            return
        await send(answer.start)
        if answer.watch:
            await self._stream(Stream(answer.watch, self._hub, send), receive)
        await send({"type": "http.response.body", "body": answer.body})

    async def _answer(self, scope: Scope, receive: Receive) -> Answer:
        if _head_size(scope) > MAX_HEAD_BYTES:
            detail = f"A request's address and headers have at most {MAX_HEAD_BYTES} bytes."
            return Answer.of(problems.problem(413, "too_large", detail))
        try:
            # Before taking a thread, or a few stalled uploads would hold them all.
            async with asyncio.timeout(BODY_SECONDS):
                body = await _read_body(scope, receive)
        except TimeoutError:
            detail = f"A request's body must arrive within {BODY_SECONDS} seconds."
            return Answer.of(problems.problem(408, "too_slow", detail))
        answer = await in_thread(ask_django, self._django, scope, body)
        if answer.watch and self._hub.stream_count >= self._max_streams:
            return Answer.of(problems.unavailable(f"{self._max_streams} streams are open already."))
        return answer

    async def _stream(self, stream: Stream, receive: Receive) -> None:
        async def close_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            stream.close()

        listening = asyncio.create_task(close_on_disconnect())
        try:
            await stream.run()
        finally:
            listening.cancel()


def _head_size(scope: Scope) -> int:
    headers = sum(len(name) + len(value) for name, value in scope["headers"])
    return headers + len(scope["raw_path"]) + len(scope["query_string"])


async def _read_body(scope: Scope, receive: Receive) -> bytes:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
        raise _TooLarge
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise _Disconnected
        body += message["body"]
        if len(body) > limit:
            raise _TooLarge
        if not message["more_body"]:
            return bytes(body)


async def _refuse_body(answer: Answer, receive: Receive, send: Send) -> None:
    answer.headers.append((b"connection", b"close"))
    await send(answer.start)
    await send({"type": "http.response.body", "body": answer.body, "more_body": True})
    # Closing on a client that is still sending would reset it before it read the refusal.
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
