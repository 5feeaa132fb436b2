"""Write a match's end. Whoever changes a result holds the results lock, and sees to the rest."""

from collections.abc import Sequence
from typing import Any

from club.errors import AgainstTheRules, WrongMoment
from club.models import Club, Player
from games.models import DEADLINES, Ending, Match, Status
from games.services import clocks, journal, starting

_NOTHING_PENDING = ("to_act", "bot_due_at", "paused_at", "report", "proposal", *DEADLINES)


def finish(
    match: Match,
    places: Sequence[int],
    ending: Ending,
    entries: Sequence[journal.Entry],
    **changes: Any,
) -> None:
    if match.result_number is None:
        changes.update(_next_place_among_results(), rated=starting.may_be_rated(match))
    winner_id = match.player_ids[places.index(1)] if 1 in places else None
    changes.update(_at_rest(match), status=Status.FINISHED, ending=ending, winner_id=winner_id)
    journal.save(match, entries, **changes)
    _place(match, places)


def enter(
    match: Match, winner_id: int | None, score: list[int] | None, walkover: bool, by: Player
) -> bool:
    """Enter or correct a result. False if the match already has exactly this one.

    With no winner, it is a walkover that both forfeit.
    """
    require_players(match)
    if walkover and score is not None:
        raise AgainstTheRules("impossible_score", "A walkover has no score.", "score")
    seat = None if winner_id is None else winning_seat(match, winner_id, score)
    places = _won_by(match, seat)
    same_kind = walkover == (match.ending == Ending.WALKOVER)
    if same_kind and match.places == places and score in (None, match.score):
        return False
    words = ["correction:" if match.places else "result:", in_words(seat, score)]
    if walkover:
        words.append("by walkover")
    ending = Ending.WALKOVER if walkover else Ending.ENTERED
    finish(match, places, ending, [journal.note(" ".join(words), by)], score=score)
    return True


def winning_seat(match: Match, winner_id: int, score: list[int] | None) -> int:
    """Refuses a result that this match cannot have."""
    seat = seat_named(match, winner_id, "winner")
    if score is not None:
        _check_score(match, seat, score)
    return seat


def seat_named(match: Match, player_id: int, field: str) -> int:
    for seat in match.seating:
        if player_id in seat.team:
            return seat.number
    raise AgainstTheRules("not_in_match", f"Player {player_id} is not in this match.", field)


def in_words(winner_seat: int | None, score: list[int] | None) -> str:
    winner = "nobody" if winner_seat is None else f"seat {winner_seat}"
    return f"{winner} wins {'-'.join(map(str, score or []))}".strip()


def require_players(match: Match) -> None:
    if match.status in (Status.CHALLENGED, Status.VOID):
        raise WrongMoment("not_started", f"This match is {match.status}.")
    if None in match.player_ids:
        raise WrongMoment("not_started", "This match is waiting for its players to be known.")


def award_walkover(match: Match, winner_seat: int | None, why: str) -> None:
    """With no winner, both forfeit."""
    entries = [journal.note(f"walkover: {why}")]
    finish(match, _won_by(match, winner_seat), Ending.WALKOVER, entries, score=None)


def void(match: Match, why: journal.Entry) -> None:
    """Final. A pairing that is played again is a new match, with new dice."""
    journal.save(match, [why], status=Status.VOID, ending="", winner_id=None, **_at_rest(match))
    _place(match, [None] * len(match.seating))


def _at_rest(match: Match) -> dict[str, Any]:
    clock = match.clock
    return clocks.changes_of(clock and clock.stopped()) | dict.fromkeys(_NOTHING_PENDING)


def _won_by(match: Match, winner_seat: int | None) -> list[int]:
    return [1 if seat.number == winner_seat else 2 for seat in match.seating]


def _place(match: Match, places: Sequence[int | None]) -> None:
    for seat, place in zip(match.seating, places, strict=True):
        if seat.place != place:
            seat.place = place
            seat.save(update_fields=["place"])
    journal.announce_to_players(match)


def _next_place_among_results() -> dict[str, Any]:
    club = Club.load()
    club.results_numbered += 1
    club.save(update_fields=["results_numbered"])
    return {"played_on": club.today, "result_number": club.results_numbered}


def _check_score(match: Match, winner_seat: int, score: list[int]) -> None:
    reached = [seat for seat, points in enumerate(score) if points >= match.length]
    if len(score) != len(match.seating) or reached != [winner_seat]:
        detail = (
            f"Give the score in seat order, players {match.player_ids}: "
            f"the winner, and nobody else, has {match.length} or more."
        )
        raise AgainstTheRules("impossible_score", detail, "score")
