"""Write a match's end. Whoever changes a result holds the results lock, and sees to the rest."""

from collections.abc import Sequence
from typing import Any

from club.errors import AgainstTheRules, WrongMoment
from club.models import Club, Player
from games.models import Ending, Match, Seat, Status
from games.services import journal

_NOBODY_TO_ACT = {"to_act": None, "bot_due_at": None}


def finish(
    match: Match,
    places: Sequence[int],
    ending: Ending,
    entries: Sequence[journal.Entry],
    **changes: Any,
) -> None:
    if match.result_number is None:
        changes.update(_next_place_among_results())
    winner_id = match.player_ids[places.index(1)]
    changes.update(_NOBODY_TO_ACT, status=Status.FINISHED, ending=ending, winner_id=winner_id)
    journal.save(match, entries, **changes)
    _place(match, places)


def enter(
    match: Match, winner_id: int, score: list[int] | None, walkover: bool, director: Player
) -> bool:
    """Enter or correct a result. False if the match already has exactly this one."""
    require_started(match)
    if winner_id not in match.player_ids:
        raise AgainstTheRules("not_in_match", f"Player {winner_id} is not in this match.", "winner")
    winner_seat = match.player_ids.index(winner_id)
    if score is not None:
        if walkover:
            raise AgainstTheRules("impossible_score", "A walkover has no score.", "score")
        _check_score(match, winner_seat, score)
    same_kind = walkover == (match.ending == Ending.WALKOVER)
    if same_kind and match.winner_id == winner_id and score in (None, match.score):
        return False
    words = ["correction:" if match.winner_id else "result:", f"seat {winner_seat} wins"]
    if score is not None:
        words.append("-".join(map(str, score)))
    if walkover:
        words.append("by walkover")
    ending = Ending.WALKOVER if walkover else Ending.ENTERED
    entries = [journal.note(" ".join(words), director)]
    finish(match, _won_by(match, winner_id), ending, entries, score=score)
    return True


def require_started(match: Match) -> None:
    if match.status not in (Status.PLAYING, Status.FINISHED):
        raise WrongMoment("not_started", f"This match is {match.status}, not playing or finished.")


def award_walkover(match: Match, winner_id: int) -> None:
    entries = [journal.note("walkover")]
    finish(match, _won_by(match, winner_id), Ending.WALKOVER, entries, score=None)


def void(match: Match, why: journal.Entry) -> None:
    """Final. A pairing that is played again is a new match, with new dice."""
    journal.save(match, [why], status=Status.VOID, ending="", winner_id=None, **_NOBODY_TO_ACT)
    _place(match, [None] * len(match.seating))


def _won_by(match: Match, winner_id: int) -> list[int]:
    return [1 if player_id == winner_id else 2 for player_id in match.player_ids]


def _place(match: Match, places: Sequence[int | None]) -> None:
    for seat, place in zip(match.seating, places, strict=True):
        seat.place = place
    Seat.objects.bulk_update(match.seating, ["place"])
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
