"""Changes to players and club settings that ratings depend on."""

from typing import Any

from club.models import Club, Player
from club.names import tidy_name
from club.services.players import add_player, change_player
from club.transactions import changing_results
from ratings.formula import Strength
from ratings.models import Rating
from ratings.pools import BOT_POOL, CLUB_POOL
from ratings.services.replay import rebuild

MAX_RATING = 4000
MAX_EXPERIENCE = 1_000_000


def enrol(
    name: str, bot: str | None = None, rating: float | None = None, experience: int | None = None
) -> Player:
    """Add a player, with the figures that they bring from elsewhere, if any."""
    with changing_results() as club:
        player = add_player(name, bot or "")
        if rating is not None or experience:
            now = Strength(club.rating_start if rating is None else rating, experience or 0)
            _store_start(player, now, start_rating=rating, start_experience=now.experience)
    return player


def amend(player: Player, name: str | None = None, role: str | None = None, **start: Any) -> None:
    """`start` may hold `start_rating` and `start_experience`."""
    with changing_results():
        change_player(player, name, role)
        if start:
            _store_start(player, Strength(0, 0), **start)  # the rebuild works out the figures
            rebuild()


def _store_start(player: Player, now: Strength, **start: Any) -> None:
    for pool in (CLUB_POOL, BOT_POOL) if player.bot else (CLUB_POOL,):
        Rating.objects.update_or_create(player=player, pool=pool, defaults=now._asdict() | start)


def change_club(**settings: Any) -> Club:
    if "name" in settings:
        settings["name"] = tidy_name(settings["name"])
    with changing_results() as club:
        rated_by = (club.rating_start, club.rating_ramp)
        for name, value in settings.items():
            setattr(club, name, value)
        club.save()
        if rated_by != (club.rating_start, club.rating_ramp):
            rebuild()
    return club


def club_strength(player: Player, club: Club) -> Strength:
    for row in player.ratings.all():
        if row.pool == CLUB_POOL:
            return Strength(row.rating, row.experience)
    return Strength(club.rating_start, 0)
