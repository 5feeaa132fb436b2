"""Make a tournament's matches agree with its bracket. Callers hold the results lock."""

from games.models import Match, Status
from games.services import calling, journal, results
from games.services.matches import open_matches
from tournaments.formats.bracket import MAIN, FilledSlot
from tournaments.models import Pairing
from tournaments.services.sheet import Paired, Sheet


def mend(sheet: Sheet, gently: bool) -> list[Match]:
    """Returns the voided matches that a director must be asked about."""
    wanted = {filled.slot.key: filled for filled in sheet.bracket if filled.is_match}
    stale = {
        paired.match_id: paired.slot
        for paired in sheet.pairings.values()
        if not _agrees(sheet, paired, wanted.get(paired.slot))
    }
    voided = []
    for match in journal.all_locked(stale):
        slot = stale[match.pk]
        was_called = match.status != Status.WAITING
        if slot in wanted and _rearranged(sheet, match, wanted[slot], gently or not was_called):
            continue
        if match.is_over or match.started_at or (was_called and not gently):
            voided.append(match)
        void(match, journal.note("void: the bracket changed"))
        del sheet.pairings[slot]

    missing = [filled for filled in wanted.values() if _needs_a_match(sheet, filled)]
    if missing:
        _pair(sheet, missing)
    if stale or missing:
        sheet.pairings = Paired.all_in(sheet.tournament)
    return voided


def void(match: Match, why: journal.Entry) -> None:
    """Its slot, if it has one, gets a new match at the next advance."""
    results.void(match, why)
    Pairing.objects.filter(match=match).update(replaced=True)


def _agrees(sheet: Sheet, paired: Paired, filled: FilledSlot | None) -> bool:
    if filled is None or paired.entries != filled.entries:
        return False
    return paired.has_begun or paired.length == sheet.length_of(paired.in_round)


def _rearranged(sheet: Sheet, match: Match, filled: FilledSlot, may_reseat: bool) -> bool:
    can_be_rearranged = calling.can_be_rearranged(match)
    if sheet.pairings[filled.slot.key].entries == filled.entries:
        if can_be_rearranged:
            calling.change_terms(match, sheet.terms_of(filled))
        return True
    if not (can_be_rearranged and may_reseat):
        return False
    Pairing.objects.filter(match=match).update(entries=filled.entries)
    calling.reseat(match, sheet.teams_in(filled), sheet.terms_of(filled))
    return True


def _needs_a_match(sheet: Sheet, filled: FilledSlot) -> bool:
    """Outside the main bracket, a slot may yet turn out to be a bye until both sides are known."""
    if sheet.tournament.ending or filled.slot.key in sheet.pairings:
        return False
    return filled.is_due or filled.slot.bracket == MAIN


def _pair(sheet: Sheet, slots: list[FilledSlot]) -> None:
    matches = open_matches([(sheet.teams_in(filled), sheet.terms_of(filled)) for filled in slots])
    Pairing.objects.bulk_create(
        Pairing(
            tournament=sheet.tournament,
            match=match,
            slot=filled.slot.key,
            bracket=filled.slot.bracket,
            round=filled.slot.round,
            entries=filled.entries,
        )
        for filled, match in zip(slots, matches, strict=True)
    )
