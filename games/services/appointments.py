"""Agreeing when to play."""

from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from club.errors import AgainstTheRules, NotAllowed, WrongMoment
from club.models import Player
from club.transactions import writing
from games.models import Match
from games.services import journal
from games.services.matches import seat_of


def propose(match_id: int, player: Player, at: datetime) -> Match:
    """Proposing the other side's time accepts it. Until then any earlier agreement holds."""
    with writing():
        match = journal.locked(match_id)
        seat = seat_of(match, player).number
        _require_possible(match, at)
        proposal = {"seat": seat, "at": _stamp(at)}
        if proposal == match.proposal or (at == match.scheduled_at and not match.proposal):
            return match
        is_theirs = match.proposal is not None and match.proposal["at"] == proposal["at"]
        if is_theirs or match.is_bot(1 - seat):
            _agree(match, player, at)
        else:
            journal.save_note(match, f"time proposed: {_stamp(at)}", player, proposal=proposal)
    return match


def accept(match_id: int, player: Player) -> Match:
    with writing():
        match = journal.locked(match_id)
        seat = seat_of(match, player).number
        if match.proposal is None:
            raise WrongMoment("no_proposal", "No time is waiting to be accepted.")
        if match.proposal["seat"] == seat:
            raise NotAllowed("own_proposal", "This is your proposal: your opponent must accept.")
        at = datetime.fromisoformat(match.proposal["at"])
        _require_possible(match, at)
        _agree(match, player, at)
    return match


def changes_for(match: Match, at: datetime | None) -> dict[str, Any]:
    """Nobody is late before the agreed time."""
    late_from = match.late_from and max(match.late_from, at or match.late_from)
    return {"scheduled_at": at, "proposal": None, "late_from": late_from}


def _agree(match: Match, by: Player, at: datetime) -> None:
    journal.save_note(match, f"time agreed: {_stamp(at)}", by, **changes_for(match, at))


def _require_possible(match: Match, at: datetime) -> None:
    if match.is_over or None in match.player_ids:
        detail = "A time is agreed for an unfinished match, once both players are known."
        raise WrongMoment("not_expected", detail)
    if at <= timezone.now():
        raise AgainstTheRules("impossible_time", "That time has passed.", "at")
    if match.start_by and at >= match.start_by:
        detail = f"The match must start before {_stamp(match.start_by)}. A director can move that."
        raise AgainstTheRules("impossible_time", detail, "at")


def _stamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
