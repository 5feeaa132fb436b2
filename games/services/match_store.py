"""Load, lock and save matches. Whatever gives a match a new version is saved here, with events."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from club.models import Player
from common import prepared_sql
from common.errors import WrongMoment
from common.prepared_sql import Placeholder, Prepared
from common.pubsub import announce
from games.dice.log import EventKind, LogLine, Progress
from games.models import Event, Match, Seat
from games.notes import Note
from games.rules.interface import Choice
from games.services import bot_queue

RELATIONS_TO_LOAD: list[str] = []  # the apps above add the rows of theirs that are shown with it
_FEW = 3  # so many matches are quicker to load one by one, with SQL that is compiled already


class VersionConflict(Exception):
    """Raised by a save when the match has changed since it was read."""


@dataclass(frozen=True)
class NewEvent:
    """An event that is about to be added to a match's log."""

    line: LogLine
    player_id: int | None = None
    sent: str = ""
    data: dict[str, Any] | None = None  # of a note


@dataclass(frozen=True)
class SavedMove:
    """A match just after a move, and the events that the move logged."""

    match: Match
    events: list[dict[str, Any]]
    changes_only_the_board: bool  # and not the score, nor whether the match has started

    @property
    def version_before(self) -> int:
        return self.match.version - len(self.events)


def note_event(note: Note, by: Player | None = None, **data: Any) -> NewEvent:
    """Return a note for the log: an event that is no part of the play."""
    return NewEvent(LogLine(EventKind.NOTE, None, note.value), by.pk if by else None, data=data)


def matches_with_seats() -> QuerySet[Match]:
    seats = Seat.objects.select_related("player", "partner")
    return Match.objects.prefetch_related(Prefetch("seats", seats))


def load(match_id: int) -> Match:
    """Load a match with its seats and their players, in one query."""
    seating = _seats_query(match_id)
    if not seating:
        raise Match.DoesNotExist
    match = seating[0].match
    match.seating = seating
    return match


@Prepared
def _seats_query(match_id: Placeholder) -> QuerySet[Seat]:
    attached = [f"match__{name}" for name in RELATIONS_TO_LOAD]
    seats = Seat.objects.filter(match=match_id).order_by("number")
    return seats.select_related("player", "partner", "match", *attached)


def load_locked(match_id: int) -> Match:
    """Load a match with its seats, and lock it until the transaction ends."""
    return matches_with_seats().select_for_update().get(pk=match_id)


def lock(match: Match) -> None:
    """Lock a match that was read without it. A seat is written only under its match's lock."""
    _lock_query(match.pk)


@Prepared
def _lock_query(match_id: Placeholder) -> QuerySet[Match, tuple[int]]:
    return Match.objects.select_for_update().filter(id=match_id).values_list("id")


def load_all_locked(match_ids: Collection[int]) -> list[Match]:
    """Load and lock these matches, with their seats.

    The seats are attached by hand, as prefetching makes a queryset for each of perhaps 5,000
    matches.
    """
    ids = sorted(set(match_ids))
    if len(ids) <= _FEW:
        return [load(match_id) for match_id in ids if _lock_query(match_id)]
    matches = list(Match.objects.select_for_update().filter(pk__in=ids).order_by("id"))
    by_id = {match.pk: match for match in matches}
    for match in matches:
        match.seating = []
    seats = Seat.objects.filter(match__in=by_id).select_related("player", "partner")
    for seat in seats.order_by("match", "number"):
        seat.match = by_id[seat.match_id]
        seat.match.seating.append(seat)
    return matches


def save(match: Match, entries: Sequence[NewEvent], **changes: Any) -> None:
    """Save changes to a match's fields, log these events, and tell its watchers.

    Raise `VersionConflict` unless the match is still at the version that was read.
    """
    _write(match, entries, changes)
    announce("match", match.pk)


def save_move(match: Match, entries: Sequence[NewEvent], **changes: Any) -> None:
    """Save as `save` does, and hand the move to this process's streams so they need not read it.

    Nothing may change `match` afterwards.
    """
    before = match.score, match.started_at, match.start_by
    events = _write(match, entries, changes)
    is_minor = before == (match.score, match.started_at, match.start_by)
    announce("match", match.pk, SavedMove(match, events, is_minor))


def _write(
    match: Match, entries: Sequence[NewEvent], changes: dict[str, Any]
) -> list[dict[str, Any]]:
    first_version, now = match.version + 1, timezone.now()
    changes.update(version=match.version + len(entries), updated_at=now)
    events = [
        {
            "match_id": match.pk,
            "version": version,
            "kind": entry.line.kind.value,
            "seat": entry.line.seat,
            "player_id": entry.player_id,
            "action": entry.line.action,
            "data": entry.line.shifts or entry.data or None,
            "sent": entry.sent,
            "at": now,
        }
        for version, entry in enumerate(entries, start=first_version)
    ]
    as_read = {"id": match.pk, "version": match.version}
    if not prepared_sql.update_and_insert(Match, changes, as_read, Event, events):
        raise VersionConflict
    for name, value in changes.items():
        setattr(match, name, value)
    if match.bot_due_at:
        bot_queue.enqueue_bot_turn(match)
    return events


def require_version(match: Match, seen: int | None) -> None:
    """Refuse if the caller saw another version of the match. None skips the check.

    Use it for an answer to something that the opponent could have changed meanwhile.
    """
    if seen not in (None, match.version):
        detail = _("The match has changed since you read it. Read it again.")
        raise WrongMoment("stale_version", detail, version=match.version)


def save_note(
    match: Match,
    note: Note,
    by: Player | None = None,
    data: dict[str, Any] | None = None,
    **changes: Any,
) -> None:
    """Log a note with its `data`, and save these changes to the match's fields."""
    save(match, [note_event(note, by, **data or {})], **changes)


def announce_to_players(match: Match) -> None:
    """Tell each player's own stream of a change to a match that it may not be following yet."""
    for player_id in match.all_player_ids:
        announce("player", player_id)


def events_of(match: Match, progress: Progress) -> list[NewEvent]:
    """Return the events for what the server played by itself.

    A throw is logged as the server's, and a blocked turn as the player's.
    """
    return [
        NewEvent(line, None if line.kind is EventKind.CHANCE else match.player_ids[line.seat or 0])
        for line in progress.lines
    ]


def position_changes(match: Match, progress: Progress) -> dict[str, Any]:
    """Return the match's new field values for the position that play has reached."""
    to_act = match.seating[progress.next.seat].player if isinstance(progress.next, Choice) else None
    calls_bot = to_act and to_act.bot and not match.paused_at
    return {
        "state": msgspec.to_builtins(progress.state),
        "score": list(match.rules.show(progress.state).score),
        "dice_drawn": progress.dice.drawn,
        "to_act": to_act,
        "bot_due_at": bot_queue.QUEUE.retry_at(timezone.now()) if calls_bot else None,
    }


def require_latest_seen(match: Match, what: Note, made_at: Sequence[int], seen: int | None) -> None:
    """Refuse unless the player has seen the report or the time that they are agreeing to.

    `what` is the note that logged it. `seen` is the version of the match that they read. `made_at`
    has the versions at which this report or time, and those that it replaced, were made.
    """
    if seen is None and len(made_at) > 1:
        if what == Note.REPORT:
            detail = _(
                "This report replaced an earlier one. Read the match, and send its `version`."
            )
        else:
            detail = _(
                "This proposed time replaced an earlier one. Read the match, and send its "
                "`version`."
            )
        raise WrongMoment("stale_version", detail, "version", version=match.version)
    if seen is not None and not max(made_at, default=0) <= seen <= match.version:
        if what == Note.REPORT:
            detail = _("The report has changed since you read the match. Read it again.")
        else:
            detail = _("The proposed time has changed since you read the match. Read it again.")
        raise WrongMoment("stale_version", detail, version=match.version)
