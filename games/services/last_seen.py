"""Track when each player last made a request or had a stream open.

A request only notes the time in this process. A periodic job stores it, for the other servers, on
just those seats whose readiness can lapse, or whose match still waits for its opening move.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from common import bulk
from common.prepared_sql import Placeholder, Prepared
from common.transactions import write_transaction
from games.models import Match, Seat, Status

READY_LAPSES_AFTER = timedelta(minutes=1)
_STORED_EVERY = timedelta(seconds=10)

_seen_by_this_process: dict[int, datetime] = {}  # by player


def mark_seen(player_id: int) -> None:
    """Record that this player is connected now. It makes no query."""
    _seen_by_this_process[player_id] = timezone.now()


def seen_since(moment: datetime) -> dict[int, datetime]:
    """Return, by player, this process's sightings after a moment within the last minute."""
    return {player: at for player, at in _seen_by_this_process.copy().items() if at > moment}


def has_gone(seat: Seat) -> bool:
    """Return whether this seat's player was ready, and has since been silent for a minute."""
    if not seat.ready or seat.seen_at is None:
        return False
    seen_at = max(seat.seen_at, _seen_by_this_process.get(seat.player_id or 0, seat.seen_at))
    return seen_at <= timezone.now() - READY_LAPSES_AFTER


def seats_never_seen(match: Match) -> list[int]:
    """Return the seats, house bots' aside, whose players have not been connected since the call."""
    seats = (match.seating[number] for number in match.human_seats)
    since = match.called_at or match.created_at
    return [
        seat.number
        for seat in seats
        if not (seat.ready or seat.seen_at or _seen_after(seat.player_id, since))
    ]


def _seen_after(player_id: int | None, since: datetime) -> datetime | None:
    seen_at = _seen_by_this_process.get(player_id or 0)
    return seen_at if seen_at and seen_at > since else None


@Prepared
def _unseen_seats() -> QuerySet[Seat, Any]:
    unseen = Seat.objects.filter(
        ready=False,
        seen_at=None,
        match__status=Status.PLAYING,
        match__awaits_players=True,
        match__started_at=None,
    )
    return unseen.values_list("id", "player", "match__called_at", "match__created_at")


def _save_first_sightings() -> None:
    """Store `seen_at` once for each connected player whose match waits for its opening move."""
    rows = _unseen_seats() if _seen_by_this_process else []
    seen = [seat for seat, player, called, made in rows if _seen_after(player, called or made)]
    if seen:
        with write_transaction():
            seats = Seat.objects.filter(id__in=seen, ready=False)
            free = seats.select_for_update(skip_locked=True).values_list("id", flat=True)
            Seat.objects.filter(id__in=list(free)).update(seen_at=timezone.now())


def _ready_and_unseen_since(moment: datetime | Placeholder) -> QuerySet[Seat]:
    return Seat.objects.filter(ready=True, seen_at__lte=moment)


@Prepared
def _ready_seats(since: Placeholder) -> QuerySet[Seat, Any]:
    old = _ready_and_unseen_since(since)
    return old.values_list("id", "player", "seen_at", "match__status", "match__awaits_players")


def save_to_seats() -> None:
    """Bring `Seat.seen_at` up to date, and clear it where the match no longer waits."""
    _save_first_sightings()
    now = timezone.now()
    cleared, later = [], {}
    for seat_id, player_id, stored, status, awaits_players in _ready_seats(now - _STORED_EVERY):
        if status != Status.WAITING and not awaits_players:
            cleared.append(seat_id)
        elif stored and (seen_at := _seen_by_this_process.get(player_id, stored)) > stored:
            later[seat_id] = connection.ops.adapt_datetimefield_value(seen_at)
    if cleared or later:
        with write_transaction():
            # Waiting for one seat with others in hand could deadlock. The next sweep has it.
            old = _ready_and_unseen_since(now - _STORED_EVERY)
            free = set(old.select_for_update(skip_locked=True).values_list("id", flat=True))
            Seat.objects.filter(id__in=free.intersection(cleared)).update(seen_at=None)
            bulk.update(Seat, "seen_at", {pk: at for pk, at in later.items() if pk in free})
    for player_id, seen_at in _seen_by_this_process.copy().items():
        if seen_at <= now - READY_LAPSES_AFTER:
            _seen_by_this_process.pop(player_id, None)


def matches_with_someone_gone() -> set[int]:
    return {match_id for (match_id,) in _silent_seats(timezone.now() - READY_LAPSES_AFTER)}


@Prepared
def _silent_seats(since: Placeholder) -> QuerySet[Seat, tuple[int]]:
    return _ready_and_unseen_since(since).values_list("match")
