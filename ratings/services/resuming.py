"""Finish long work that was cut short, as when a server is killed."""

from ratings.models import Backlog
from ratings.services import pacing, replay


def finish_all() -> None:
    replay.catch_up()


def finish_abandoned() -> None:
    if Backlog.objects.filter(worked_at__lt=pacing.abandoned_before()).exists():
        replay.catch_up()
