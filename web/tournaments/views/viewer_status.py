"""The viewer's own place and next match in a tournament that has been drawn."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from games.models import Match
from web.client import api
from web.client.types import EntryData, MatchData, StandingData
from web.matches.views.result_report import report_context
from web.templatetags.match_summaries import seat_rows
from web.tournaments.views.bracket_cells import BracketCell, CellLine
from web.tournaments.views.round_names import full_round_name
from web.tournaments.views.tournament_context import TournamentContext

_MOST_AWAITED = 4


@dataclass(frozen=True)
class NextMatch:
    cell: BracketCell
    stage: str
    opponents: list[CellLine]
    rivals: list[str]  # those known so far of those who play to be the first opponent
    match: MatchData | None
    awaits_approval: bool
    reporting: dict[str, Any]  # for `matches/result_report.html`, if it is in play over the board

    @property
    def is_to_confirm(self) -> bool:
        report = self.reporting.get("report")
        return bool(report and self.reporting["own_side"]["player"] in report["waiting_for"])

    @property
    def news(self) -> str:
        """Return a text that is new whenever the player is needed again, and else empty."""
        if not (self.match and self.match["called_at"]):
            return ""
        report = self.match["report"]
        if report and self.is_to_confirm and not report["disputed"]:
            return f"confirm {self.match['id']} {report['winner']} {report['score']}"
        if report and report["disputed"] and not self.is_to_confirm:
            return f"disputed {self.match['id']}"
        return (
            "" if report else f"play {self.match['id']} {self.cell.table} {self.match['players']}"
        )

    @property
    def known(self) -> list[CellLine]:
        return [line for line in self.opponents if line.name]

    @property
    def awaited(self) -> list[str]:
        return [line.note for line in self.opponents if not line.name]


@dataclass(frozen=True)
class EntryStatus:
    entry: EntryData
    standing: StandingData | None  # None for someone who was left out of the draw
    is_place_shared: bool
    next: NextMatch | None
    others_open: list[BracketCell]  # in a league
    awaited: list[BracketCell]  # the first few of the matches that must end before they can play
    more_awaited: int
    pause: str  # why someone who is still in has no next match


def entry_status(tournament: TournamentContext, match_id: int | None = None) -> EntryStatus | None:
    """Return the viewer's status. Of several open matches, `match_id` names the one to lead."""
    entry = tournament.own_entry
    if entry is None:
        return None
    standing = tournament.shared(_standings_by_entry).get(entry["id"])
    coming = [cell for cell in tournament.own_cells if not cell.is_decided]
    coming.sort(key=lambda cell: not cell.is_playing)
    if sum(cell.is_playing for cell in coming) > 1:
        coming.sort(key=partial(_urgency, tournament, match_id), reverse=True)
    has_next = coming and not (tournament.is_finished or entry["withdrawn"])
    is_in = standing and standing["still_in"] and not (tournament.is_finished or entry["withdrawn"])
    next_match = _next_match(tournament, coming[0]) if has_next else None
    awaited = _awaited_matches(tournament, next_match) if is_in or has_next else []
    return EntryStatus(
        entry,
        standing,
        is_place_shared=bool(standing and tournament.shared(_holders)[standing["place"]] > 1),
        next=next_match,
        others_open=[cell for cell in coming[1:] if cell.is_playing],
        awaited=awaited[:_MOST_AWAITED],
        more_awaited=len(awaited[_MOST_AWAITED:]),
        pause=_why_no_next_match(tournament) if is_in and not has_next else "",
    )


def _urgency(
    tournament: TournamentContext, asked_for: int | None, cell: BracketCell
) -> tuple[bool, ...]:
    """Rank the match that was asked for first, and then one with an opponent's report."""
    if not (cell.is_playing and cell.match):
        return (False,)
    reported = Match.objects.filter(pairing__tournament=tournament.data["id"], report__isnull=False)
    reports = tournament.cache.read("reports", lambda: dict(reported.values_list("id", "report")))
    report = reports.get(cell.match)
    is_to_confirm = False
    if report and not report["disputed"]:
        is_to_confirm = cell.lines[report["seat"]].entry not in tournament.own_entry_ids
    return True, cell.match == asked_for, is_to_confirm, not report


def _awaited_matches(tournament: TournamentContext, own: NextMatch | None) -> list[BracketCell]:
    """Return the matches in play for which the viewer is waiting."""
    playing = tournament.shared(_cells_in_play)
    if own is None:
        return playing
    if own.cell.is_playing:
        return []
    cells = tournament.shared(_cells_by_key)
    lines, feeders = list(own.opponents), set()
    while lines:
        line = lines.pop()
        key = line.feeder or line.dropping_from
        if not line.name and key in cells and key not in feeders:
            feeders.add(key)
            lines += cells[key].lines
    opponents = {line.entry for line in own.known}
    return [cell for cell in playing if cell.key in feeders or cell.entries & opponents]


def _cells_in_play(tournament: TournamentContext) -> list[BracketCell]:
    playing = (cell for cell in tournament.bracket_cells if cell.is_playing)
    return sorted(playing, key=lambda cell: cell.table or 0)


def _cells_by_key(tournament: TournamentContext) -> dict[str | None, BracketCell]:
    return {cell.key: cell for cell in tournament.bracket_cells}


def _why_no_next_match(tournament: TournamentContext) -> str:
    if tournament.options.get("continuous"):
        return _("You are paired as soon as an opponent is free.")
    in_rounds = [cell for cell in tournament.bracket_cells if not cell.code]
    current = max(in_rounds or tournament.bracket_cells, key=lambda cell: cell.round)
    has_more_rounds = current.last_round is None or current.round < current.last_round
    if not (tournament.is_paired_by_record and has_more_rounds):
        return _("You have played your matches, and are waiting for the others to finish.")
    rounds = {"number": current.round, "next": current.round + 1}
    wait = _("Round %(next)s is paired when round %(number)s is over.") % rounds
    if tournament.own_entry and current.round in tournament.own_entry["sits_out"]:
        return " ".join([_("You are sitting out round %(number)s.") % rounds, wait])
    if any(cell.is_bye for cell in tournament.own_cells if cell.round == current.round):
        return " ".join([_("You have a bye."), wait])
    return wait


def _standings_by_entry(tournament: TournamentContext) -> dict[int, StandingData]:
    return {row["entry"]: row for row in tournament.standings}


def _holders(tournament: TournamentContext) -> Counter[int]:
    """Return how many entries hold each place."""
    return Counter(row["place"] for row in tournament.standings)


def _next_match(tournament: TournamentContext, cell: BracketCell) -> NextMatch:
    others = sorted(cell.lines, key=lambda line: line.entry in tournament.own_entry_ids)[:-1]
    opponents = [line for line in others if not (line.is_bye or line.has_withdrawn)] or others
    awaited = opponents[0].feeder or opponents[0].dropping_from
    feeder = tournament.shared(_cells_by_key).get(awaited)
    match = tournament.viewer.get(api.get_match(cell.match)) if cell.match else None
    return NextMatch(
        cell,
        full_round_name(tournament.data, *cell.place),
        opponents,
        rivals=feeder.names if feeder else [],
        match=match,
        awaits_approval={"bracket": cell.bracket, "round": cell.round}
        in tournament.data["awaiting_approval"],
        reporting=_reporting(tournament, match) if match else {},
    )


def _reporting(tournament: TournamentContext, match: MatchData) -> dict[str, Any]:
    teams = zip(match["players"], match["partners"], strict=True)
    seat = next((seat for seat, team in enumerate(teams) if tournament.own_id in team), None)
    if seat is None or match["play"] != "live" or match["status"] != "playing":
        return {}
    seats = seat_rows(match)
    return report_context(match, seat) | {"seats": seats, "own_side": seats[seat]}
