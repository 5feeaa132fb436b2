"""A director's word on any match. It lives here because it spans matches, brackets and ratings."""

from club.errors import WrongMoment
from club.models import Player
from club.transactions import changing_results
from games.models import Ending, Match, Status
from games.services import journal, results
from ratings.services.replay import replay_from
from tournaments.models import Entry
from tournaments.services import advancing


def enter_result(
    match_id: int,
    director: Player,
    winner: int,
    score: list[int] | None = None,
    walkover: bool = False,
    confirm: bool = False,
) -> Match:
    with changing_results():
        match = journal.locked(match_id)
        if results.enter(match, winner, score, walkover, director):
            _follow_through([match], advancing.advance_after(match), confirm)
    return match


def void_match(match_id: int, director: Player, confirm: bool = False) -> Match:
    """In a tournament, its players get a new match."""
    with changing_results():
        match = journal.locked(match_id)
        if match.status != Status.VOID:
            results.require_started(match)
            advancing.void(match, journal.note("void", director))
            _follow_through([match], advancing.advance_after(match), confirm)
    return match


def reinstate(tournament_id: int, entry_id: int, director: Player, confirm: bool = False) -> Entry:
    """Undo a withdrawal, and the walkovers that the leaver has lost."""
    with changing_results():
        entry = Entry.objects.get(pk=entry_id, tournament=tournament_id)
        if not entry.withdrawn:
            return entry
        entry.withdrawn = False
        entry.save(update_fields=["withdrawn"])
        walkovers = Match.objects.filter(
            pairing__tournament=tournament_id, ending=Ending.WALKOVER, seats__player=entry.player
        )
        for lost in walkovers.exclude(winner=entry.player):
            advancing.void(journal.locked(lost.pk), journal.note("void: reinstated", director))
        _follow_through([], advancing.advance(entry.tournament), confirm)
    return entry


def _follow_through(changed: list[Match], voided: list[Match], confirm: bool) -> None:
    if voided and not confirm:
        # Raising undoes it all, so the preview is exactly what confirming would do.
        listed = ", ".join(map(_described, voided))
        detail = f'This voids {listed}. Send it again with "confirm": true to go ahead.'
        raise WrongMoment("would_void", detail, matches=[later.pk for later in voided])
    replay_from([*changed, *voided])


def _described(match: Match) -> str:
    return f"match {match.pk} ({' v '.join(filter(None, match.player_names))})"
