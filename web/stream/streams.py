"""Streams of server-sent events. An open one holds no thread and no database connection."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.core.exceptions import ObjectDoesNotExist

from common.outages import is_outage
from common.pubsub import topic
from web.core.api.operation import RequestPool, render_json
from web.stream.checks import seconds_to_tick
from web.stream.hub import Hub
from web.stream.messages import MatchMessage, MoveMessage, match_messages, read_tournament
from web.stream.revisions import RevisionFollower
from web.stream.subscriptions import Subscription

Send = Callable[[dict[str, Any]], Awaitable[None]]

# This often a stream asks the database, which finds revoked tokens and new matches.
CHECK_SECONDS = 15
HEARTBEAT_SECONDS = 2
KEEP_ALIVE = b": still here\n\n"  # which also says that the current state has all been sent


def _milliseconds() -> int:
    return time.time_ns() // 1_000_000


def stream_for(watch: Subscription, hub: Hub, send: Send) -> "Stream":
    return (BriefStream if watch.is_brief else FullStream)(watch, hub, send)


class Stream(ABC):
    """Sends what has changed whenever it is woken, or a check falls due."""

    def __init__(self, watch: Subscription, hub: Hub, send: Send) -> None:
        self._watch = watch
        self._hub = hub
        self._send = send
        self._is_check_due = True
        self._timer: asyncio.TimerHandle | None = None
        # At random the first time, or streams that reconnect together would check together.
        self._check_in = random.uniform(1, CHECK_SECONDS)
        self._woken = asyncio.Event()
        self._is_waiting = self._closed = False

    @abstractmethod
    def notice(self, topic: str | None, news: object) -> None: ...

    def has_missed(self, match_id: int, version: int) -> bool:
        return False

    def close(self) -> None:
        self._closed = True
        self._woken.set()

    async def run(self) -> None:
        self._hub.join(self, self._watch.topics)
        heartbeat = None
        try:
            while not self._closed:
                self._woken.clear()
                await self._send_changes()
                # Not before the current state, because a comment says that it has all been sent.
                if self._watch.has_heartbeat and not heartbeat:
                    heartbeat = asyncio.create_task(self._send_heartbeats())
                await self._wait()
        except Exception as error:
            # Ending the stream is safe: its client reconnects and resumes.
            if not (is_outage(error) or isinstance(error, ObjectDoesNotExist)):
                raise
        finally:
            self._hub.leave(self)
            if heartbeat:
                heartbeat.cancel()
            if self._timer:
                self._timer.cancel()

    @abstractmethod
    async def _send_changes(self) -> None: ...

    async def _send_heartbeats(self) -> None:
        """Show that the connection is alive, even while the stream waits for a busy database."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._write(KEEP_ALIVE)

    async def _wait(self) -> None:
        self._is_waiting = True
        await self._woken.wait()
        self._is_waiting = False

    def _ask_for_check(self) -> None:
        self._is_check_due = True
        self._woken.set()

    def _plan_check(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._is_check_due = False
        self._timer = asyncio.get_running_loop().call_later(
            seconds_to_tick(self._check_in), self._ask_for_check
        )
        self._check_in = CHECK_SECONDS

    async def _check_access(self) -> dict[int, int]:
        """Close the stream if its reader is shut out. Return the versions of their matches."""
        self._plan_check()
        versions = await self._hub.checks.versions_for(self._watch)
        if versions is None:
            self.close()
        return versions or {}

    async def _write(self, chunk: bytes) -> None:
        await self._send({"type": "http.response.body", "body": chunk, "more_body": True})


class BriefStream(Stream):
    """Says only that a tournament has changed, which is all that its pages need."""

    def __init__(self, watch: Subscription, hub: Hub, send: Send) -> None:
        super().__init__(watch, hub, send)
        assert watch.tournament_id is not None
        self._follower = RevisionFollower.of(watch.tournament_id, hub)
        self._follower.watchers.add(self._woken)
        self._sent_revision: str | None = None

    def notice(self, topic: str | None, news: object) -> None:
        """Do nothing.

        The follower wakes this stream once it knows that the revision has changed.
        """

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._follower.watchers.remove(self._woken)

    async def _send_changes(self) -> None:
        is_check_due, revision = self._is_check_due, self._follower.revision
        if is_check_due:
            await self._check_access()
        if self._closed or self._follower.has_ended:
            self.close()
        elif revision != self._sent_revision:
            self._sent_revision = revision
            data = render_json({"id": self._watch.tournament_id, "revision": revision})
            await self._write(b"event: revision\nid: %d\ndata: %b\n\n" % (_milliseconds(), data))
            await self._write(KEEP_ALIVE)
        elif is_check_due and revision:
            await self._write(KEEP_ALIVE)


class FullStream(Stream):
    """Sends the matches that it watches, and their tournament, whole."""

    def __init__(self, watch: Subscription, hub: Hub, send: Send) -> None:
        super().__init__(watch, hub, send)
        # A tournament's watchers must not hold up what its players are waiting to hear.
        self._pool = RequestPool.READING if watch.tournament_id else RequestPool.BOARD
        self._match_ids: dict[str, int] = {}  # by topic
        self._sent_versions: dict[int, int] = {}
        self._sent_tournament = b""
        # Changes pile up as a set of matches, so a slow reader gets fewer messages, not a backlog.
        self._changed: set[int] = set()
        self._moves: dict[int, MoveMessage] = {}  # made in this process, so they need not be read
        self._caught_up_to = watch.last_event_id or _milliseconds()

    def notice(self, topic: str | None, news: object) -> None:
        if topic in self._match_ids:
            match_id = self._match_ids[topic]
            if isinstance(news, MoveMessage) and match_id not in self._moves:
                self._moves[match_id] = news
            else:
                self._changed.add(match_id)
        else:
            self._is_check_due = True
        self._woken.set()

    def has_missed(self, match_id: int, version: int) -> bool:
        """Return whether the stream is idle, and has not sent this version of the match.

        A busy one says no, or a server that is behind would read everything twice.
        """
        return self._is_waiting and self._sent_versions.get(match_id, version) < version

    async def _send_changes(self) -> None:
        if not self._is_check_due:
            await self._send_matches()
            return
        began = _milliseconds()
        tournament = await self._check()
        if self._closed:
            return
        # The tournament opens its stream. Later it follows the matches that changed it.
        if self._sent_tournament:
            await self._send_matches()
            await self._send_tournament(tournament)
        else:
            await self._send_tournament(tournament)
            await self._send_matches()
        self._caught_up_to = began
        await self._write(KEEP_ALIVE)

    async def _check(self) -> bytes:
        """Note which matches have changed, and return the tournament's message, if any."""
        versions, message = await self._check_access(), b""
        if self._closed:
            return message
        if tournament_id := self._watch.tournament_id:
            load = partial(read_tournament, tournament_id)
            read = await self._hub.read_cached(topic("tournament", tournament_id), load)
            versions, message = versions | read.versions, read.message
        sent = self._sent_versions
        new = {topic("match", match_id): match_id for match_id in versions.keys() - sent.keys()}
        self._match_ids |= new
        self._hub.join(self, list(new))
        in_hand = sent | {pk: move.message.version for pk, move in self._moves.items()}
        self._changed |= {pk for pk, version in versions.items() if version > in_hand.get(pk, -1)}
        return message

    async def _send_matches(self) -> None:
        changed, self._changed = self._changed, set()
        moves, self._moves = self._moves, {}
        for match_id, move in moves.items():
            if match_id not in changed and move.version_before == self._sent_versions.get(match_id):
                await self._send_match(move.message)
            else:
                changed.add(match_id)
        if not changed:
            return
        resumed_at = self._watch.last_event_id if self._watch.is_one_match else None
        seen = frozenset((pk, self._sent_versions.get(pk, resumed_at)) for pk in changed)
        for message in await self._hub.read(self._pool, match_messages, seen):
            await self._send_match(message)

    async def _send_match(self, message: MatchMessage) -> None:
        if message.version > self._sent_versions.get(message.match_id, -1):
            self._sent_versions[message.match_id] = message.version
            await self._write_event(b"match", message.version, message.data)

    async def _send_tournament(self, message: bytes) -> None:
        if message != self._sent_tournament:
            self._sent_tournament = message
            await self._write_event(b"tournament", 0, message)

    async def _write_event(self, name: bytes, version: int, data: bytes) -> None:
        # One match resumes from its version; several, from a time before which all was sent.
        event_id = version if self._watch.is_one_match else self._caught_up_to
        await self._write(b"event: %b\nid: %d\ndata: %b\n\n" % (name, event_id, data))
