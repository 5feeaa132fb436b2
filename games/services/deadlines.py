"""Time runs out even if nobody sends a request."""

from django.db.models import Q
from django.utils import timezone

from games.models import Match
from games.services import clocks, journal, play, presence, uptime


def enforce_deadlines() -> None:
    uptime.catch_up()
    now = timezone.now()
    running = Match.objects.filter(paused_at=None).values_list("id", flat=True)
    for match_id in list(running.filter(deadline_at__lte=now, bot_due_at=None)):
        match = journal.with_seats().get(pk=match_id)
        if clocks.has_run_out(match):
            play.run_out(match)
    overdue = Q(start_by__lte=now) | Q(late_from__lte=now - presence.A_POINT_LATE)
    for match_id in list(running.filter(overdue)):
        presence.forfeit_absentees(match_id)
