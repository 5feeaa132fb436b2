"""What a stream is subscribed to, and the check that its reader may still watch that.

The check reads the database, so it must run on a thread.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from club.models import Club, Scope, Token
from club.services import token_use
from common.compiled_query import fetch
from common.prepared_sql import Placeholder, Prepared
from common.pubsub import topic
from games.models import UNFINISHED, Match, Seat
from games.services import last_seen
from tournaments.services.claims import standing_claims

# A change is stamped before it commits, so a resumed stream looks back this much further.
_COMMIT_LAG = timedelta(seconds=10)

_TOKENS = Token.objects.select_related("account__player").only(
    "digest", "scope", "expires_at", "account__player__membership"
)

Versions = dict[int, int]  # by match id


@dataclass(frozen=True)
class Subscription:
    """What one stream follows: a match, a tournament, or a player's own matches."""

    match_id: int | None
    tournament_id: int | None
    player_id: int | None
    token_id: int | None
    last_event_id: int | None
    is_brief: bool = False
    has_heartbeat: bool = False
    claim_id: int | None = None  # that lets a phone into a private club's event
    expires_at: datetime | None = None  # when its token does
    opened_at: datetime = field(default_factory=timezone.now)

    @property
    def is_one_match(self) -> bool:
        return self.match_id is not None and self.tournament_id is None

    @property
    def topics(self) -> list[str]:
        """Return the topics that are announced when matches may have joined those followed."""
        subjects = {"tournament": self.tournament_id, "player": self.player_id}
        return [topic(kind, number) for kind, number in subjects.items() if number]

    @property
    def since(self) -> datetime:
        """Return the moment from which a player's ended matches are still news to this stream."""
        if self.last_event_id is None:
            return self.opened_at
        last_heard = datetime.fromtimestamp(self.last_event_id / 1000, UTC)
        return min(last_heard, self.opened_at) - _COMMIT_LAG


def current_versions(watches: Sequence[Subscription]) -> list[Versions | None]:
    """Return, for each subscription, a version that each of its matches has at least reached.

    A tournament's matches are left out. None means that the subscriber may no longer watch.
    """
    is_private = bool(_private_clubs())
    ids = {watch.token_id for watch in watches if watch.token_id}
    by_id = {token.pk: token for token in fetch(_TOKENS.filter(id__in=ids))}
    return [
        _versions_for(watch) if _is_still_allowed(watch, by_id, is_private) else None
        for watch in watches
    ]


def _is_still_allowed(watch: Subscription, tokens: dict[int, Token], is_private: bool) -> bool:
    if watch.claim_id:
        return any(claim.is_active for claim in standing_claims().filter(pk=watch.claim_id))
    if not watch.token_id:
        return not is_private
    token = tokens.get(watch.token_id)
    if token is None or token.has_expired:
        return False
    token_use.mark_used(token)
    watcher = token.account.player
    if token.scope != Scope.READ:
        last_seen.mark_seen(watcher.pk)
    if watcher.is_approved or watch.player_id or not is_private:
        return True
    return watch.is_one_match and Seat.taken_by(watcher.pk).filter(match=watch.match_id).exists()


def _versions_for(watch: Subscription) -> Versions:
    if watch.player_id:
        return dict(_own_versions(watch.player_id, watch.since))
    return {watch.match_id: 0} if watch.match_id else {}  # the hub looks up all those at once


@Prepared
def _private_clubs() -> QuerySet[Club, tuple[int]]:
    return Club.objects.filter(private=True).values_list("id")


@Prepared
def _own_versions(player_id: Any, since: Placeholder) -> QuerySet[Match, tuple[int, int]]:
    recent = Q(status__in=UNFINISHED) | Q(updated_at__gte=since)
    own = Seat.taken_by(player_id).values("match")
    return Match.objects.filter(recent, id__in=own).values_list("id", "version")


def versions_of(match_ids: list[int]) -> Versions:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("id", "version"))
