"""Which events share a hall, and which of its tables and players they hold.

Events over the board share it on any day on which both are played, unless one is a league or is
adjourned. Events that were split from one check-in list always share it.
"""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Max, Min, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from club.models import Club
from common.prepared_sql import Placeholder, Prepared
from games.models import UNFINISHED, Match, Play, Seat
from tournaments.models import Pairing, Tournament, TournamentStatus

LONGEST_LULL = timedelta(hours=6)  # so that midnight does not part the events of one evening
_ANOTHER_DAY = timedelta(days=1)


class Hold(NamedTuple):
    """One side of an unfinished match that has a table, or has been called."""

    tournament: int
    match: int
    table: int | None
    players: tuple[int, ...]  # nobody, until it is called


class Hall:
    """The running events that may share tables and players with one tournament."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        main_id = tournament.split_from_id or tournament.pk
        others = _other_running_events(tournament.pk, main_id)
        self.family = [e for e in others if main_id in (e.pk, e.split_from_id)]
        self._separate = [
            event
            for event in others
            if event not in self.family and not event.adjourned
            if _is_in_the_hall(tournament) and _is_in_the_hall(event)
        ]
        self._spans = _spans_of_play([tournament, *self._separate]) if self._separate else {}

    @property
    def neighbours(self) -> list[Tournament]:
        """Return the events whose tables and players the tournament must leave alone."""
        _, last_played = self._span(self._tournament)
        return self.family + self._played_since(last_played)

    @property
    def contemporaries(self) -> list[Tournament]:
        """Return the separate events that the tournament may have kept waiting since its draw."""
        drawn, _ = self._span(self._tournament)
        return self._played_since(drawn)

    def holds_of_neighbours(self) -> list[Hold]:
        """Return what the neighbours hold. A match that is due on another day holds nothing."""
        if not (neighbours := self.neighbours):
            return []
        later = timezone.now() + _ANOTHER_DAY
        is_for_later = Q(match__start_by__gt=later) | Q(match__scheduled_at__gt=later)
        is_separate = Q(match__pairing__tournament__in=self._separate)
        return holds_of(neighbours, ~(is_separate & is_for_later & Q(match__started_at=None)))

    def _span(self, event: Tournament) -> tuple[datetime, datetime]:
        return self._spans.get(event.pk) or (timezone.now(), timezone.now())

    def _played_since(self, moment: datetime) -> list[Tournament]:
        if not self._separate:
            return []
        zone = Club.load().zone
        midnight = datetime.combine(timezone.localdate(moment, zone), time(), zone)
        since = min(midnight, moment - LONGEST_LULL)
        return [event for event in self._separate if self._span(event)[1] >= since]


def holds_of(events: Collection[Tournament], *conditions: Q) -> list[Hold]:
    """Return the tables and players that these events hold. A league holds none."""
    seats = Seat.objects.filter(
        Q(match__called_at__isnull=False) | Q(match__table__isnull=False),
        *conditions,
        match__status__in=UNFINISHED,
        left="",
        match__pairing__tournament__in=[e for e in events if not e.format_options.league],
    )
    rows = seats.order_by("match", "number").values_list(
        "match__pairing__tournament",
        "match",
        "match__table",
        "match__called_at",
        "player",
        "partner",
    )
    return [
        Hold(event, match, table, tuple(filter(None, team)) if called_at else ())
        for event, match, table, called_at, *team in rows
    ]


def players_held_by(event: Tournament) -> set[int]:
    """Return the players of the event's `holds_of`, and quickly, as a result may ask."""
    return {player for team in _called_teams(event.pk) for player in team if player}


def tables_held_by(event: Tournament) -> set[int]:
    return {table for (table,) in _tables_in_use(event.pk)}


@Prepared
def _other_running_events(own_id: Placeholder, main_id: Placeholder) -> QuerySet[Tournament]:
    """Select those that are over the board, or of the family of the main event."""
    sought = Q(id=main_id) | Q(split_from=main_id) | Q(play=Play.LIVE)
    running = Tournament.objects.filter(sought, status=TournamentStatus.RUNNING)
    return running.exclude(id=own_id).defer("draw").order_by("id")


def _unfinished(tournament_id: Placeholder) -> QuerySet[Pairing]:
    # A subquery, or a planner could read all the club's unfinished matches for each pairing.
    number = Match.objects.filter(id=OuterRef("match")).values("result_number")
    own = Pairing.objects.filter(tournament=tournament_id, replaced=False)
    return own.alias(number=Subquery(number)).filter(number=None)


@Prepared
def _called_teams(tournament_id: Placeholder) -> QuerySet[Pairing, Any]:
    called = _unfinished(tournament_id).filter(
        match__called_at__isnull=False, match__seats__left=""
    )
    return called.values_list("match__seats__player", "match__seats__partner")


@Prepared
def _tables_in_use(tournament_id: Placeholder) -> QuerySet[Pairing, Any]:
    seated = _unfinished(tournament_id).filter(match__table__isnull=False)
    return seated.values_list("match__table")


def _is_in_the_hall(event: Tournament) -> bool:
    return event.play == Play.LIVE and not event.format_options.league


def _spans_of_play(events: list[Tournament]) -> dict[int, tuple[datetime, datetime]]:
    """Return when each event's first match was made, and when one of its matches last changed."""
    by_event = Pairing.objects.filter(tournament__in=events).values_list("tournament")
    spans = by_event.annotate(Min("match__created_at"), Max("match__updated_at"))
    return {event: (first, last) for event, first, last in spans}
