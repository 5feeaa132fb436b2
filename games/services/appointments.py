"""Agreeing when to play."""

from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from club.errors import AgainstTheRules, NotAllowed, WrongMoment
from club.models import Player
from club.transactions import changing_results
from games.models import Match
from games.services import clocks, journal
from games.services.matches import seat_of

# Each makes a new version, so without a limit they could keep an opponent's play stale.
MAX_PROPOSALS = 10


def propose(match_id: int, player: Player, at: datetime) -> Match:
    """Proposing the other side's time accepts it. Until then any earlier agreement holds."""
    with changing_results():
        match = journal.locked(match_id)
        seat = seat_of(match, player).number
        _require_possible(match, at)
        proposal = {"seat": seat, "at": _stamp(at)}
        if proposal == match.proposal or (at == match.scheduled_at and not match.proposal):
            return match
        _require_proposals_left(match, player)
        is_theirs = match.proposal is not None and match.proposal["at"] == proposal["at"]
        if is_theirs or match.is_bot(1 - seat):
            _agree(match, player, at)
        else:
            journal.save_note(match, f"time proposed: {_stamp(at)}", player, proposal=proposal)
    return match


def accept(match_id: int, player: Player, version: int | None = None) -> Match:
    with changing_results():
        match = journal.locked(match_id)
        seat = seat_of(match, player).number
        if match.proposal is None:
            raise WrongMoment("no_proposal", "No time is waiting to be accepted.")
        if match.proposal["seat"] == seat:
            raise NotAllowed("own_proposal", "This is your proposal: your opponent must accept.")
        journal.require_version(match, version)
        at = datetime.fromisoformat(match.proposal["at"])
        _require_possible(match, at)
        _agree(match, player, at)
    return match


def changes_for(match: Match, at: datetime | None) -> dict[str, Any]:
    """Nobody is late before the agreed time."""
    late_from = match.late_from and max(match.late_from, at or match.late_from)
    return {"scheduled_at": at, "proposal": None, "late_from": late_from} | clocks.held_until(
        match, at
    )


def _agree(match: Match, by: Player, at: datetime) -> None:
    journal.save_note(match, f"time agreed: {_stamp(at)}", by, **changes_for(match, at))


def _require_proposals_left(match: Match, player: Player) -> None:
    if match.events.filter(player=player, action__startswith="time ").count() >= MAX_PROPOSALS:
        detail = f"You have named {MAX_PROPOSALS} times for this match. Ask a director to set one."
        raise WrongMoment("too_many_proposals", detail)


def _require_possible(match: Match, at: datetime) -> None:
    if match.is_over or None in match.player_ids or (match.state and match.started_at):
        detail = "A time is agreed once both players are known, and online before the first move."
        raise WrongMoment("not_expected", detail)
    if at <= timezone.now():
        raise AgainstTheRules("impossible_time", "That time has passed.", "at")
    if match.start_by and at >= match.start_by:
        detail = f"The match must start before {_stamp(match.start_by)}. A director can move that."
        raise AgainstTheRules("impossible_time", detail, "at")


def _stamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
