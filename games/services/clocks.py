"""Keep a match's clock in step with its play, and stop it when a director says so."""

from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from club.models import Player
from games.clock import Clock
from games.dice.log import Progress
from games.models import DEADLINES, Match
from games.rules.interface import Choice
from games.services import bot_queue, journal


def after(clock: Clock | None, progress: Progress) -> Clock | None:
    step = progress.next
    if clock is None or not isinstance(step, Choice):
        return clock
    if step.question:
        return clock.asking()
    # Rolling and then playing is one turn, with one delay.
    if {step.seat, *(line.seat for line in progress.lines)} == {clock.running}:
        return clock.carried_on()
    return clock.handed_to(step.seat)


def changes_of(clock: Clock | None) -> dict[str, Any]:
    """Ask at the moment of saving, so that a wait for the database is on nobody's clock."""
    is_running = clock is not None and clock.running is not None
    return {
        "clock_state": msgspec.to_builtins(clock),
        "deadline_at": timezone.now() + timedelta(seconds=clock.due)
        if clock and is_running
        else None,
    }


def has_run_out(match: Match) -> bool:
    if match.deadline_at is None or match.paused_at or match.bot_due_at:
        return False
    return match.deadline_at <= timezone.now()


def pause(match: Match, by: Player) -> None:
    journal.save_note(match, "paused", by, paused_at=timezone.now(), bot_due_at=None)


def resume(match: Match, by: Player) -> None:
    assert match.paused_at is not None
    now = timezone.now()
    deadlines = {due: getattr(match, due) for due in DEADLINES}
    later = {due: at + (now - match.paused_at) for due, at in deadlines.items() if at}
    bot_due_at = now + bot_queue.PATIENCE if match.to_act and match.to_act.bot else None
    journal.save_note(match, "resumed", by, paused_at=None, bot_due_at=bot_due_at, **later)
