"""Say who is here now, whichever server they are connected to.

Each server stores its own sightings from `last_seen` in a periodic job, so no request writes one.
"""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from club.models import Membership, Player
from common import bulk
from common.transactions import write_transaction
from games.models import Match, Presence
from games.services import last_seen

# An open page is heard from at least every 20 seconds, and storing that can take 10 more.
HERE_FOR = timedelta(seconds=40)
_STORED_EVERY = timedelta(seconds=10)
_ROWS_AT_ONCE = 1000

_stored: dict[int, datetime] = {}  # by player: the last sighting that this process dealt with


def save_sightings() -> None:
    """Store when this server last heard from each member, unless that is stored nearly enough."""
    seen = last_seen.seen_since(timezone.now() - HERE_FOR)
    for player_id in _stored.keys() - seen.keys():
        del _stored[player_id]
    due = [pk for pk, at in seen.items() if pk not in _stored or _stored[pk] + _STORED_EVERY <= at]
    members = Player.objects.filter(pk__in=due, anonymised=False)
    shown = members.exclude(membership=Membership.VISITOR).exclude(presence__hidden=True)
    unsaved = set(shown.values_list("id", flat=True)) if due else set()
    if unsaved:
        unsaved -= _save({pk: seen[pk] for pk in unsaved})
    _stored.update({pk: seen[pk] for pk in due if pk not in unsaved})


def _save(seen: dict[int, datetime]) -> set[int]:
    """Store these sightings, and return the players for whom it did."""
    adapt = connection.ops.adapt_datetimefield_value
    with write_transaction():
        # It waits for nobody's lock, so it cannot deadlock with another server or with a merge.
        free = Player.objects.filter(pk__in=seen).select_for_update(skip_locked=True, no_key=True)
        saved = list(free.values_list("id", flat=True))
        for batch in (saved[at : at + _ROWS_AT_ONCE] for at in range(0, len(saved), _ROWS_AT_ONCE)):
            rows = bulk.insert_sql("games_presence", ["player_id", "seen_at", "hidden"], len(batch))
            with connection.cursor() as cursor:
                cursor.execute(
                    f"{rows} ON CONFLICT (player_id) DO UPDATE SET seen_at = excluded.seen_at "
                    "WHERE NOT games_presence.hidden AND (games_presence.seen_at IS NULL "
                    "OR games_presence.seen_at < excluded.seen_at)",
                    [value for pk in batch for value in (pk, adapt(seen[pk]), False)],
                )
    return set(saved)


def players_here() -> QuerySet[Player]:
    """Return the players who are connected now, and do not hide it."""
    since = timezone.now() - HERE_FOR
    stored = Presence.objects.filter(seen_at__gt=since).values("player")
    players = Player.objects.filter(Q(pk__in=stored) | Q(pk__in=last_seen.seen_since(since)))
    return players.exclude(presence__hidden=True)


def whether_here(player_ids: list[int]) -> dict[int, bool | None]:
    """Return whether each of these players is here, or None for one who hides it."""
    since = timezone.now() - HERE_FOR
    seen = last_seen.seen_since(since)
    here: dict[int, bool | None] = {player_id: player_id in seen for player_id in player_ids}
    for row in Presence.objects.filter(player__in=player_ids):
        here[row.pk] = None if row.hidden else here[row.pk] or _is_after(row.seen_at, since)
    return here


def seats_here(match: Match) -> list[bool | None]:
    """Return, by seat, whether its player is here. A house bot always is."""
    here = whether_here([player_id for player_id in match.player_ids if player_id])
    return [
        match.is_bot(seat.number) or (here[seat.player_id] if seat.player_id else None)
        for seat in match.seating
    ]


def is_hidden(player: Player) -> bool:
    return Presence.objects.filter(player=player, hidden=True).exists()


def set_hidden(player: Player, hidden: bool) -> None:
    """Hide or show a player's presence. Hiding it also forgets when they were last seen."""
    with write_transaction():
        Presence.objects.update_or_create(
            player=player,
            defaults={"hidden": hidden, "seen_at": None if hidden else timezone.now()},
        )


def _is_after(moment: datetime | None, since: datetime) -> bool:
    return moment is not None and moment > since
