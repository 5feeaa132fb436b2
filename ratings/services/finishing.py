"""Carry out what has been committed to: imports, their taking back, and the replay after them.

The request that asked for it does this before it answers. If its server is killed first, the next
start or another server's chore does.
"""

from django.db.models import QuerySet

from ratings.models import Backlog, Import, ImportStatus
from ratings.services import pacing, replay
from ratings.services.imports import applying, taking_back


def finish_all() -> None:
    if _unfinished().exists():
        pacing.in_pieces(_do_piece)
    replay.catch_up()


def finish_abandoned() -> None:
    imports_worked_at = _unfinished().values_list("worked_at", flat=True)
    worked_at = [*imports_worked_at, *Backlog.objects.values_list("worked_at", flat=True)]
    if worked_at and max(worked_at) < pacing.abandoned_before():
        finish_all()


def _unfinished() -> QuerySet[Import]:
    return Import.objects.filter(status__in=(ImportStatus.APPLYING, ImportStatus.TAKING_BACK))


def _do_piece() -> bool:
    stored = _unfinished().first()
    if stored is None:
        return False
    if stored.status == ImportStatus.APPLYING:
        applying.apply_piece(stored)
    else:
        taking_back.remove_piece(stored)
    return _unfinished().exists()
