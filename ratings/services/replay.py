"""Ratings are a replay of results in the order played.

A new result, a correction and a rebuild run the same code from different places in that
order, so they cannot disagree. Callers hold the results lock.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from club.models import Club
from games.models import Ending, Match, Seat, Status
from ratings.formula import Strength, after_match
from ratings.models import Rating, RatingChange
from ratings.pools import pool_for

_BATCH = 500


class _Rated(NamedTuple):
    pool: str
    player_id: int


class _Result(NamedTuple):
    match_id: int
    played_on: date
    result_number: int
    length: int
    winner: _Rated
    loser: _Rated


def replay_from(matches: Iterable[Match]) -> None:
    """Rate again from the earliest of these results, which may be new, corrected or void."""
    places = [(m.played_on, m.result_number) for m in matches if m.result_number is not None]
    if not places:
        return
    day, number = min(places)
    since = Q(played_on__gt=day) | Q(played_on=day, result_number__gte=number)
    _replay(since, strengths=_undo(since))


def rebuild() -> None:
    RatingChange.objects.all().delete()
    Rating.objects.update(
        rating=Coalesce("start_rating", Club.load().rating_start), experience=F("start_experience")
    )
    _replay(Q(), strengths={})
    _forget_unrated(Q())


def _undo(since: Q) -> dict[_Rated, Strength]:
    """Delete these changes, and return where their players stood before them."""
    undone = RatingChange.objects.filter(since)
    rows = undone.order_by("played_on", "result_number").values_list(
        "pool", "player_id", "before", "experience_before"
    )
    strengths: dict[_Rated, Strength] = {}
    for pool, player_id, rating, experience in rows:
        strengths.setdefault(_Rated(pool, player_id), Strength(rating, experience))
    if strengths:
        undone.delete()
    return strengths


def _replay(since: Q, strengths: dict[_Rated, Strength]) -> None:
    club = Club.load()
    results = _rated_results(since)
    involved = {rated for result in results for rated in (result.winner, result.loser)}
    stored = _stored_strengths(involved)
    for rated in involved:
        strengths.setdefault(rated, stored.get(rated, Strength(club.rating_start, 0)))

    changes = []
    for result in results:
        sides = (result.winner, result.loser)
        before = strengths[result.winner], strengths[result.loser]
        after = after_match(*before, result.length, club.rating_ramp)
        strengths.update(zip(sides, after, strict=True))
        changes += [_change(result, *side) for side in zip(sides, before, after, strict=True)]
    RatingChange.objects.bulk_create(changes, batch_size=_BATCH)
    _store(strengths)


def _rated_results(since: Q) -> list[_Result]:
    matches = Match.objects.filter(since, status=Status.FINISHED, rated=True)
    matches = matches.exclude(ending=Ending.WALKOVER).order_by("played_on", "result_number")
    seats = Seat.objects.filter(match__in=matches.values("id")).order_by("place")
    ranked: defaultdict[int, list[int]] = defaultdict(list)
    with_bot = set()
    for match_id, player_id, bot in seats.values_list("match_id", "player_id", "player__bot"):
        ranked[match_id].append(player_id)
        if bot:
            with_bot.add(match_id)

    results = []
    rows = matches.values_list("id", "played_on", "result_number", "length", "variant")
    for match_id, played_on, number, length, variant in rows:
        assert played_on is not None
        assert number is not None
        pool = pool_for(variant, with_bot=match_id in with_bot)
        winner, loser = (_Rated(pool, player_id) for player_id in ranked[match_id])
        results.append(_Result(match_id, played_on, number, length, winner, loser))
    return results


def _stored_strengths(wanted: set[_Rated]) -> dict[_Rated, Strength]:
    rows = Rating.objects.filter(player_id__in={rated.player_id for rated in wanted})
    return {_Rated(row.pool, row.player_id): Strength(row.rating, row.experience) for row in rows}


def _change(result: _Result, rated: _Rated, before: Strength, after: Strength) -> RatingChange:
    return RatingChange(
        match_id=result.match_id,
        player_id=rated.player_id,
        pool=rated.pool,
        before=before.rating,
        after=after.rating,
        experience_before=before.experience,
        experience=after.experience,
        played_on=result.played_on,
        result_number=result.result_number,
    )


def _store(strengths: dict[_Rated, Strength]) -> None:
    Rating.objects.bulk_create(
        [Rating(**rated._asdict(), **strength._asdict()) for rated, strength in strengths.items()],
        batch_size=_BATCH,
        update_conflicts=True,
        unique_fields=["player", "pool"],
        update_fields=["rating", "experience"],
    )
    if undone := [rated.player_id for rated, now in strengths.items() if not now.experience]:
        _forget_unrated(Q(player_id__in=undone))


def _forget_unrated(among: Q) -> None:
    """Someone whose only result was voided leaves the list, as if it had never been played."""
    Rating.objects.filter(among, experience=0, start_rating__isnull=True).delete()
