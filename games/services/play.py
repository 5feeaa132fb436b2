"""Apply a player's action: check it, play on to the next choice, and save any result."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from club.models import Player
from club.transactions import results_lock
from common.errors import AgainstTheRules, WrongMoment
from common.transactions import one_write, write_transaction
from games.dice.log import CONCEDE, EventKind, LogLine, play_until_choice
from games.models import Ending, Match, Play, Status
from games.rules.errors import IllegalAction
from games.rules.interface import Choice, Result
from games.services import (
    attendance,
    clocks,
    forfeits,
    held_clocks,
    lag_compensation,
    match_start,
    match_store,
    repairs,
    results,
    uptime,
)
from games.services.matches import seat_in_play, seat_of
from games.services.status_refusals import not_in_play
from games.signals import match_ended

MAX_ACTION_LENGTH = 200
OUT_OF_TIME = "out of time"


def act(match_id: int, player: Player, version: int, action: str) -> Match:
    """Apply a player's action to the match at `version`, and return the match.

    A repeat of an action that was already applied changes nothing. Any other stale request is
    refused.
    """
    sent = " ".join(action.lower().split())
    uptime.check_for_outage()
    while True:
        match = match_store.load(match_id)
        seat = seat_of(match, player).number
        if clocks.has_run_out(match):
            time_out(match)
        elif version != match.version:
            return _require_repeat(match, player, version, sent)
        else:
            # If overtaken, read it again: this request is then either stale or a repeat.
            with suppress(match_store.VersionConflict):
                _require_turn(match, seat_in_play(match, player).number, sent)
                return repairs.run_with_repair(
                    match, partial(_apply_action, match, seat, sent, version)
                )


def concede_locked(match: Match, player: Player) -> None:
    """Concede for a player. Among three sides or more, the match may go on.

    The caller holds the results lock and the match's, and updates the ratings and the bracket.
    """
    seat = seat_of(match, player)
    if not seat.left:
        entry = match_store.NewEvent(LogLine(EventKind.FORFEIT, seat.number, CONCEDE), player.pk)
        forfeits.forfeit(match, seat.number, entry, Ending.CONCEDED)


def has_acted(match: Match, player_id: int | None) -> bool:
    """Return whether this player, or their partner, has acted in the match."""
    seats = [seat.number for seat in match.seating if player_id in seat.team]
    side = match.side_of(seats[0]) if seats else ()
    return match.events.filter(kind=EventKind.ACTION, seat__in=side).exists()


def time_out(match: Match) -> None:
    """Deal with a clock that has run out.

    An open question, such as an offer to resign, lapses. Otherwise the seat forfeits: unrated, if
    it never turned up.
    """
    if not match.started_at and attendance.is_overdue(match):
        # The time to start by comes first, as a league has its own rule for it.
        attendance.check_attendance([match.pk])
        return
    version = match.version
    repairs.repair_if_damaged(match)
    if match.version != version or match.damaged:
        return
    step = match.rules.next(match.rules_state)
    assert isinstance(step, Choice)
    with suppress(match_store.VersionConflict):
        if step.question:
            applied = match.rules.apply(match.rules_state, step.question.unanswered)
            line = LogLine(EventKind.AUTOMATIC, step.seat, applied.action)
            _advance_and_save(match, applied.state, match_store.NewEvent(line, match.to_act_id))
        else:
            _forfeit(match, step.seat, *_timeout_event_and_ending(match, step.seat))


def _timeout_event_and_ending(match: Match, seat: int) -> tuple[match_store.NewEvent, Ending]:
    entry = match_store.NewEvent(LogLine(EventKind.FORFEIT, seat, OUT_OF_TIME), match.to_act_id)
    if not has_acted(match, match.to_act_id):
        return entry, Ending.WALKOVER
    if held_clocks.is_no_show(match, seat):
        return match_start.absence_event(match, seat), Ending.WALKOVER
    return entry, Ending.TIMEOUT


def _require_repeat(match: Match, player: Player, version: int, sent: str) -> Match:
    """Return the match if this request repeats one that was applied, or else refuse it as stale."""
    answered = match.events.filter(
        kind__in=(EventKind.ACTION, EventKind.FORFEIT), player=player, sent=sent
    )
    if not answered.filter(version=version + 1).exists():
        if match.is_over:
            detail = _("The match is at version %(version)s, not %(sent)s. It is over.")
        else:
            detail = _("The match is at version %(version)s, not %(sent)s. Read it again.")
        detail %= {"version": match.version, "sent": version}
        raise WrongMoment("stale_version", detail, version=match.version)
    return match


def _apply_action(match: Match, seat: int, sent: str, version: int) -> Match:
    if match.version != version:  # a repair has read it again
        raise match_store.VersionConflict
    player_id = match.player_ids[seat]
    if sent == CONCEDE:
        entry = match_store.NewEvent(LogLine(EventKind.FORFEIT, seat, CONCEDE), player_id, sent)
        _forfeit(match, seat, entry, Ending.CONCEDED)
        return match
    try:
        applied = match.rules.apply(match.rules_state, sent)
    except IllegalAction as error:
        raise AgainstTheRules("illegal_action", str(error), "action") from None
    line = LogLine(EventKind.ACTION, seat, applied.action, applied.shifts)
    _advance_and_save(match, applied.state, match_store.NewEvent(line, player_id, sent))
    return match


def _advance_and_save(match: Match, state: Any, cause: match_store.NewEvent) -> None:
    # All the thinking is done before any lock. Throws depend only on what was read, so if
    # another request saves first, nothing of this one is kept and nothing was re-rolled.
    progress = play_until_choice(match.rules, state, match.dice)
    entries = [cause, *match_store.events_of(match, progress)]
    changes = match_store.position_changes(match, progress)
    if isinstance(progress.next, Result):
        with results_lock():
            results.finish_play(match, progress.next.places, Ending.PLAYED, entries, **changes)
            match_ended.send(Match, match=match)
        return
    if match.started_at is None:
        changes["started_at"] = timezone.now()
    clock = clocks.clock_after(lag_compensation.clock_on_arrival(match), progress)
    with write_transaction() if match.awaits_players else one_write():
        changes |= clocks.clock_changes(clock) if clock else {}
        if match.awaits_players:
            _mark_mover_ready(match, cause)
            changes = held_clocks.with_new_turn_deadline(match, changes)
        match_store.save_move(match, entries, **changes)


def _mark_mover_ready(match: Match, cause: match_store.NewEvent) -> None:
    """Mark the player who acted as ready, since acting shows that they are at the board."""
    seat = match.seating[cause.line.seat or 0]
    if cause.line.kind is EventKind.ACTION and seat.number in match.human_seats and not seat.ready:
        match_store.lock(match)
        held_clocks.mark_ready(match, seat)


def _forfeit(match: Match, seat: int, cause: match_store.NewEvent, how: Ending) -> None:
    with results_lock():
        forfeits.forfeit(match, seat, cause, how)
        if match.is_over:
            match_ended.send(Match, match=match)


def _require_turn(match: Match, seat: int, sent: str) -> None:
    if match.status != Status.PLAYING:
        raise not_in_play(match)
    if match.play == Play.LIVE:
        raise WrongMoment(
            "live_match", _("This match is over the board: only its result is entered.")
        )
    if sent == CONCEDE:
        return
    if match.paused_at:
        raise WrongMoment("paused", _("A director has paused this match."))
    if match.to_act_id != match.player_ids[seat]:
        detail = _("It is not your turn. Until it is, you can only concede the match.")
        raise WrongMoment("not_your_turn", detail)
