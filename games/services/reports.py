"""Players' own word on a match over the board. It counts once the other side agrees."""

from django.utils import timezone

from club.errors import NotAllowed, WrongMoment
from club.models import Player
from club.transactions import changing_results
from games.models import Match, Play, Status
from games.services import journal, results
from games.services.matches import seat_of
from games.signals import match_ended


def report(match_id: int, player: Player, winner: int, score: list[int] | None = None) -> Match:
    """The same result as the other side's confirms theirs, and a different one disputes it."""
    with changing_results():
        match = journal.locked(match_id)
        seat = seat_of(match, player).number
        _require_at_the_board(match)
        winner_seat = results.winning_seat(match, winner, score)
        theirs = match.report if match.report and match.report["seat"] != seat else None
        if theirs and theirs["winner_seat"] == winner_seat:
            scores = [given for given in (theirs["score"], score) if given]
            if all(given == scores[0] for given in scores):
                return _agreed(match, player, winner_seat, scores[0] if scores else None)
        is_disputed = bool(theirs or (match.report and match.report["disputed"]))
        said = {"seat": seat, "winner_seat": winner_seat, "score": score, "disputed": is_disputed}
        if said != match.report:
            words = f"report: {results.in_words(winner_seat, score)}"
            started_at = match.started_at or timezone.now()
            journal.save_note(match, words, player, report=said, started_at=started_at)
    return match


def confirm(match_id: int, player: Player, version: int | None = None) -> Match:
    with changing_results():
        match = journal.locked(match_id)
        _require_report_to_answer(match, player)
        journal.require_version(match, version)
        return _agreed(match, player, match.report["winner_seat"], match.report["score"])


def dispute(match_id: int, player: Player) -> Match:
    with changing_results():
        match = journal.locked(match_id)
        _require_report_to_answer(match, player)
        if not match.report["disputed"]:
            disputed = match.report | {"disputed": True}
            journal.save_note(match, "report disputed", player, report=disputed)
    return match


def mark_started(match: Match, by: Player) -> bool:
    """From then on no latecomer, swap or new length disturbs it. False if it was marked."""
    _require_at_the_board(match)
    if match.started_at:
        return False
    journal.save_note(match, "started", by, started_at=timezone.now())
    return True


def _agreed(match: Match, by: Player, winner_seat: int, score: list[int] | None) -> Match:
    results.enter(match, match.player_ids[winner_seat], score, walkover=False, by=by)
    match_ended.send(Match, match=match)
    return match


def _require_at_the_board(match: Match) -> None:
    if match.play != Play.LIVE:
        raise WrongMoment("online_match", "This is only for matches over the board.")
    if match.status != Status.PLAYING:
        advice = " Ask a director if its result is wrong." if match.places else ""
        raise WrongMoment("not_playing", f"This match is {match.status}, not in play.{advice}")


def _require_report_to_answer(match: Match, player: Player) -> None:
    seat = seat_of(match, player).number
    _require_at_the_board(match)
    if match.report is None:
        raise WrongMoment("no_report", "Nobody has reported a result for this match.")
    if match.report["seat"] == seat:
        raise NotAllowed("own_report", "This is your side's report: your opponent must answer it.")
