"""The marks that warn against reading too much into a rating."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q

from club.models import Club
from ratings.models import Rating


class Marks(NamedTuple):
    provisional: bool
    inactive: bool


def marks_of(rating: Rating | None, club: Club) -> Marks:
    """`rating` is None for a player who is not rated in the pool."""
    experience = rating.experience if rating else 0
    last_played = rating.last_played if rating else None
    return Marks(
        provisional=experience < club.provisional_experience,
        inactive=last_played is not None and last_played < _active_since(club),
    )


def marked(club: Club) -> dict[str, Q]:
    """For each mark, the ratings that carry it."""
    return {
        "provisional": Q(experience__lt=club.provisional_experience),
        "inactive": Q(last_played__lt=_active_since(club)),
    }


def _active_since(club: Club) -> date:
    today = club.today
    return today - min(timedelta(days=club.inactive_days), today - date.min)
