"""The messages that streams are sent. Writing one can read the database, so it takes a thread."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet

from common import arrivals
from common.prepared_sql import Placeholder, Prepared
from games.models import Event, Match
from games.services import match_store
from tournaments.services.state import TournamentState
from web.core.api.bodies import shared_serializer
from web.core.api.operation import render_json
from web.matches.serializers import EventSerializer, MatchSerializer, keep_shown, match_queryset
from web.tournaments.serializers import (
    StandingSerializer,
    TournamentSerializer,
    standing_rows,
    tournament_queryset,
)


class MatchMessage(NamedTuple):
    match_id: int
    version: int
    data: bytes


class MoveMessage(NamedTuple):
    """A move's message, which suits only a watcher who has the version before it."""

    version_before: int
    message: MatchMessage
    changes_only_the_board: bool


class TournamentUpdate(NamedTuple):
    versions: dict[int, int]  # of its matches
    message: bytes


def match_messages(seen: Iterable[tuple[int, int | None]]) -> list[MatchMessage]:
    """Return a message for each pair of match id and last seen version.

    It has the match's state, and the events after that version, if one is given.
    """
    versions = dict(seen)
    if len(versions) == 1:  # as after a move
        matches = [match_store.load(match_id) for match_id in versions]
    else:
        matches = list(match_queryset().filter(pk__in=versions).order_by("id"))
    return [_match_message(match, _events_after(versions[match.pk], match)) for match in matches]


def move_message(move: match_store.SavedMove) -> MoveMessage:
    keep_shown(move.match)  # for the answer to the player who moved
    events = [Event(**fields) for fields in move.events]
    message = _match_message(move.match, events)
    return MoveMessage(move.version_before, message, move.changes_only_the_board)


def _events_after(version: int | None, match: Match) -> list[Event]:
    return [] if version is None else _events_between(match.pk, version, match.version)


def _match_message(match: Match, missed: Iterable[Event]) -> MatchMessage:
    events = list(map(shared_serializer(EventSerializer).to_representation, missed))
    shown = shared_serializer(MatchSerializer).to_representation(match)
    return MatchMessage(match.pk, match.version, render_json(shown | {"events": events}))


@Prepared
def _events_between(
    match_id: Placeholder, after: Placeholder, last: Placeholder
) -> QuerySet[Event]:
    events = Event.objects.filter(match=match_id, version__gt=after, version__lte=last)
    return events.order_by("version")


def read_tournament(tournament_id: int) -> TournamentUpdate:
    """Return a tournament's message. A large one's takes as long as 30 moves, so it gives way."""
    arrivals.give_way()
    tournament = tournament_queryset().get(pk=tournament_id)
    with connection.execute_wrapper(_giving_way):
        state = TournamentState.load(tournament)
    arrivals.give_way()
    shown = shared_serializer(TournamentSerializer).to_representation(tournament)
    shown |= {"standings": _standings(state), "revision": _revision(state)}
    versions = Match.objects.filter(pairing__tournament=tournament_id).values_list("id", "version")
    return TournamentUpdate(dict(versions), render_json(shown))


def _giving_way(execute: Callable[..., Any], *query: Any) -> Any:
    arrivals.give_way()
    return execute(*query)


def _standings(state: TournamentState) -> list[dict[str, Any]]:
    for step in ("bracket", "standings"):  # which the state keeps
        getattr(state, step)
        arrivals.give_way()
    return list(map(shared_serializer(StandingSerializer).to_representation, standing_rows(state)))


def _revision(state: TournamentState) -> str:
    """Return a digest of the entries and prizes, which the tournament's message leaves out."""
    entries = [(e.pk, e.name, e.checked_in, e.withdrawn) for e in state.entries.values()]
    pots = state.tournament.pots.order_by("id")
    members = pots.order_by("id", "members").values_list("id", "members")
    facts = [entries, list(pots.values()), list(members)]
    return hashlib.blake2s(repr(facts).encode(), digest_size=8).hexdigest()
