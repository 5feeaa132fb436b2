"""Make a tournament's matches agree with its bracket. Callers hold the results lock.

Nothing is copied forward by hand: the start, a result, a correction and a withdrawal all
derive the bracket again and mend whichever matches differ from it.
"""

from club.live import announce
from games.models import Match, Status
from games.services import journal, results
from games.services.matches import Terms, open_match, seat_players
from tournaments.formats.bracket import FilledSlot, Gap
from tournaments.models import Pairing, Stage, Tournament
from tournaments.services.sheet import Sheet


def advance_after(match: Match) -> list[Match]:
    tournament = Tournament.objects.filter(pairings__match=match).first()
    return advance(tournament) if tournament else []


def advance(tournament: Tournament) -> list[Match]:
    """Returns the matches that had started and are now void."""
    voided: list[Match] = []
    while True:
        sheet = Sheet.load(tournament)
        for filled in sheet.bracket:
            voided += _mend(sheet, filled)
        if not _award_walkovers(sheet):
            break
    _settle(sheet)
    announce("tournament", tournament.pk)
    return voided


def void(match: Match, why: journal.Entry) -> None:
    """Its slot, if it has one, gets a new match at the next advance."""
    results.void(match, why)
    Pairing.objects.filter(match=match).update(replaced=True)


def _mend(sheet: Sheet, filled: FilledSlot) -> list[Match]:
    pairing = sheet.pairings.get(filled.slot.key)
    if pairing is None:
        _pair(sheet, filled)
        return []
    if filled.is_match and pairing.entries == filled.entries:
        return []

    match = journal.locked(pairing.match_id)
    had_started = match.status != Status.WAITING
    if filled.is_match and not had_started:
        pairing.entries = filled.entries
        pairing.save(update_fields=["entries"])
        seat_players(match, sheet.players_in(filled))
        return []
    void(match, journal.note("void: the bracket changed"))
    _pair(sheet, filled)
    return [match] if had_started else []


def _pair(sheet: Sheet, filled: FilledSlot) -> None:
    if not filled.is_match:
        return
    tournament = sheet.tournament
    terms = Terms(tournament.variant, tournament.length, tournament.play, tournament.rated)
    sheet.pairings[filled.slot.key] = Pairing.objects.create(
        tournament=tournament,
        match=open_match(sheet.players_in(filled), terms),
        slot=filled.slot.key,
        round=filled.slot.round,
        entries=filled.entries,
    )


def _award_walkovers(sheet: Sheet) -> bool:
    awarded = False
    for filled in sheet.bracket:
        if filled.loser is not Gap.UNDECIDED or Gap.UNDECIDED in filled.sides:
            continue
        present = [entry for entry in filled.entries if entry and entry not in sheet.withdrawn]
        if len(present) == 1:
            match = journal.locked(sheet.pairings[filled.slot.key].match_id)
            results.award_walkover(match, sheet.entries[present[0]].player_id)
            awarded = True
    return awarded


def _settle(sheet: Sheet) -> None:
    tournament = sheet.tournament
    if any(filled.winner is Gap.UNDECIDED for filled in sheet.bracket):
        tournament.status, tournament.winner = Stage.RUNNING, None
    else:
        best = sheet.standings[0]
        tournament.status = Stage.FINISHED
        tournament.winner = sheet.entries[best.entry].player if best.still_in else None
    tournament.save(update_fields=["status", "winner"])
