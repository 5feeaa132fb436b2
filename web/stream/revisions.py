"""Follow a tournament's revision once, for all the brief streams that watch it."""

import asyncio
import logging
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist

from common.outages import is_outage
from common.pubsub import topic
from tournaments.services.revision import revision_of
from web.asgi.thread_pools import run_in_pool
from web.core.api.operation import RequestPool
from web.stream.hub import Hub
from web.stream.messages import MoveMessage

logger = logging.getLogger(__name__)

BETWEEN_READS_SECONDS = 0.25  # every move that another process makes asks for one
POLL_SECONDS = 5  # a new name is not announced, and any announcement can be lost

_followers: dict[int, "RevisionFollower"] = {}


class RevisionFollower:
    """Sets each watcher's event when `revision` changes, or when it can no longer be read."""

    def __init__(self, tournament_id: int, hub: Hub) -> None:
        self.revision: str | None = None
        self.has_ended = False
        self.watchers: set[asyncio.Event] = set()
        self._tournament_id, self._hub = tournament_id, hub
        self._woken = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @staticmethod
    def of(tournament_id: int, hub: Hub) -> "RevisionFollower":
        if tournament_id not in _followers:
            _followers[tournament_id] = RevisionFollower(tournament_id, hub)
        return _followers[tournament_id]

    def notice(self, topic: str | None, news: object) -> None:
        if not (isinstance(news, MoveMessage) and news.changes_only_the_board):
            self._woken.set()

    def has_missed(self, match_id: int, version: int) -> bool:
        return False

    def close(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        self._hub.join(self, [topic("tournament", self._tournament_id)])
        try:
            while self.watchers:
                await self._read()
                await asyncio.sleep(BETWEEN_READS_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)
        except Exception as error:
            if not (is_outage(error) or isinstance(error, ObjectDoesNotExist)):
                logger.exception("A tournament's revision could not be read.")
        finally:
            self._hub.leave(self)
            del _followers[self._tournament_id]
            self.has_ended = True
            self._tell_watchers()

    async def _read(self) -> None:
        self._woken.clear()
        revision, match_ids = await run_in_pool(
            RequestPool.STREAMS, revision_of, self._tournament_id
        )
        self._hub.join(self, [topic("match", match_id) for match_id in match_ids])
        if revision != self.revision:
            self.revision = revision
            self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.set()
