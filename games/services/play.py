"""A player's action: check it, play on to the next choice, and settle a result."""

from club.errors import AgainstTheRules, WrongMoment
from club.models import Player
from club.transactions import changing_results, writing
from games.dice.log import CONCEDE, Kind, Line, play_on
from games.models import Ending, Match, Play, Status
from games.rules.errors import IllegalAction
from games.rules.interface import Result
from games.services import journal, results
from games.services.matches import seat_of
from games.signals import match_ended

MAX_ACTION_LENGTH = 200


def act(match_id: int, player: Player, version: int, action: str) -> Match:
    sent = " ".join(action.lower().split())
    while True:
        match = journal.with_seats().get(pk=match_id)
        seat = seat_of(match, player).number
        if version != match.version:
            return _repeated(match, player, version, sent)
        try:
            return _advance(match, seat, sent)
        except journal.Overtaken:
            continue  # read it again: this request is now either stale or a repeat


def concede_locked(match: Match, player: Player) -> None:
    """For callers that hold the results lock and the match's."""
    _advance(match, seat_of(match, player).number, CONCEDE)


def _repeated(match: Match, player: Player, version: int, sent: str) -> Match:
    answered = match.events.filter(kind__in=(Kind.ACTION, Kind.FORFEIT), player=player, sent=sent)
    if not answered.filter(version=version + 1).exists():
        detail = f"The match is at version {match.version}, not {version}. Read it again."
        raise WrongMoment("stale_version", detail, version=match.version)
    return match


def _advance(match: Match, seat: int, sent: str) -> Match:
    # All the thinking is done before any lock. Throws depend only on what was read, so if
    # another request saves first, nothing of this one is kept and nothing was re-rolled.
    _require_turn(match, seat, sent)
    if sent == CONCEDE:
        line = Line(Kind.FORFEIT, seat, CONCEDE)
        state = match.rules.forfeit(match.rules_state, seat)
    else:
        try:
            applied = match.rules.apply(match.rules_state, sent)
        except IllegalAction as error:
            raise AgainstTheRules("illegal_action", str(error), "action") from None
        line, state = Line(Kind.ACTION, seat, applied.action), applied.state
    progress = play_on(match.rules, state, match.dice)
    chosen = journal.Entry(line, match.player_ids[seat], sent)
    entries = [chosen, *journal.entries_of(match, progress)]
    changes = journal.changes_of(match, progress)

    if isinstance(progress.next, Result):
        ending = Ending.CONCEDED if sent == CONCEDE else Ending.PLAYED
        with changing_results():
            results.finish(match, progress.next.places, ending, entries, **changes)
            match_ended.send(Match, match=match)
    else:
        with writing():
            journal.save(match, entries, **changes)
    return match


def _require_turn(match: Match, seat: int, sent: str) -> None:
    if match.status != Status.PLAYING:
        raise WrongMoment("not_playing", f"This match is {match.status}, not in play.")
    if match.play == Play.LIVE:
        raise WrongMoment("live_match", "This match is over the board: only its result is entered.")
    if match.to_act_id != match.player_ids[seat] and sent != CONCEDE:
        detail = "It is not your turn. Until it is, you can only concede the match."
        raise WrongMoment("not_your_turn", detail)
