"""A director's word on any match. It lives here because it spans matches, brackets and ratings."""

from club.errors import WrongMoment
from club.models import Player
from club.transactions import changing_results
from games.models import Match
from games.services import journal, results
from ratings.services.replay import replay_from
from tournaments.services.advancing import advance_after


def enter_result(
    match_id: int,
    director: Player,
    winner: int,
    score: list[int] | None = None,
    confirm: bool = False,
) -> Match:
    with changing_results():
        match = journal.locked(match_id)
        if not results.enter(match, winner, score, director):
            return match
        voided = advance_after(match)
        if voided and not confirm:
            # Raising undoes it all, so the preview is exactly what confirming would do.
            ids = [later.pk for later in voided]
            detail = (
                f"This voids the later matches {', '.join(map(str, ids))}. "
                'Send it again with "confirm": true to go ahead.'
            )
            raise WrongMoment("would_void", detail, matches=ids)
        replay_from([match, *voided])
    return match
