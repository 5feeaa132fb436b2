"""The views of a tournament's page, one for each tab."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from club.models import Club
from common.errors import Refusal
from common.translation import format_number
from common.wording import hours_and_minutes
from games.services.engine_client import has_engine
from records.services.exports import MAX_MATCHES_IN_A_ZIP
from web.client import api
from web.client.types import ForecastData
from web.core.views.rendering import page_from, render_page, without_csrf_token
from web.core.views.viewer import Viewer
from web.tournaments.views import (
    bracket_layout,
    grids,
    prizes,
    rounds,
    rules,
    sit_outs,
    standings,
    viewer_status,
)
from web.tournaments.views.cache import checking_once
from web.tournaments.views.tournament_context import TournamentContext

_LARGEST_CROSS_TABLE = 32


@checking_once()
def draw_tab(viewer: Viewer, tournament_id: int) -> HttpResponse:
    return _once_for_strangers(TournamentContext(viewer, tournament_id), _draw)


def _once_for_strangers(
    tournament: TournamentContext, view: Callable[[TournamentContext], HttpResponse]
) -> HttpResponse:
    """Return the view's page, which all who are not signed in share but for its CSRF token."""
    viewer, request = tournament.viewer, tournament.viewer.request
    if viewer.player or viewer.claims:
        return view(tournament)
    club = repr([getattr(viewer.club, each.attname) for each in Club._meta.concrete_fields])
    key = request.get_full_path(), request.COOKIES.get("theme"), club
    if not tournament.cache.has_room_for(key):
        return view(tournament)
    page = tournament.cache.get_or_set(key, lambda: without_csrf_token(view(tournament)))
    return page_from(page, request)


def _draw(tournament: TournamentContext) -> HttpResponse:
    if tournament.is_open:
        checked_in = sum(entry["checked_in"] for entry in tournament.entries)
        has_side_pool = any(pot["side_pool"] for pot in tournament.pots)
        return render_tab(
            tournament,
            "entries",
            checked_in=checked_in,
            sit_out=sit_outs.sit_out_form(tournament, tournament.own_entry),
            has_side_pool=has_side_pool,
        )
    drawings = tournament.shared(bracket_drawings)
    parts = drawings if any(drawing.part for drawing in drawings) else []
    every_round = tournament.shared(rounds.rounds_of)
    asked = [
        each
        for each in every_round
        if str(each.number) == tournament.viewer.request.GET.get("round")
    ]
    return render_tab(
        tournament,
        "draw",
        sit_out=sit_outs.sit_out_form(tournament, tournament.own_entry),
        parts=parts,
        drawings=[part_to_show(tournament, parts)] if parts else drawings,
        every_round=every_round,
        rounds=asked or rounds.current_rounds(every_round),
        grids=tournament.shared(_cross_tables),
        league_tables=tournament.shared(standings.league_tables),
        table=tournament.shared(standings.standings_table) if every_round else None,
    )


def bracket_drawings(tournament: TournamentContext) -> list[bracket_layout.BracketDrawing]:
    return bracket_layout.draw_brackets(
        tournament.data, tournament.bracket_cells, bracket_layout.PAGE
    )


def _cross_tables(tournament: TournamentContext) -> list[grids.Grid]:
    return grids.cross_tables(tournament, _LARGEST_CROSS_TABLE)


@checking_once()
def standings_tab(viewer: Viewer, tournament_id: int) -> HttpResponse:
    return _once_for_strangers(TournamentContext(viewer, tournament_id), _standings)


def _standings(tournament: TournamentContext) -> HttpResponse:
    return render_tab(
        tournament,
        "standings",
        table=tournament.shared(standings.standings_table),
        league_tables=tournament.shared(standings.league_tables),
    )


def forecast_tab(viewer: Viewer, tournament_id: int) -> HttpResponse:
    tournament = TournamentContext(viewer, tournament_id)
    pace = viewer.request.GET.get("minutes_per_point") or None
    try:
        outlook = _read_forecast(tournament, pace)
    except ValidationError as error:
        return render_tab(tournament, "forecast", status=400, errors=error.detail, pace=pace)
    except Refusal as refusal:  # such as too few entries: the tab is empty, not refused
        return render_tab(tournament, "forecast", problem=refusal)
    return render_tab(
        tournament,
        "forecast",
        outlook=outlook,
        runs=format_number(outlook["runs"]),
        matches_left=int(outlook["matches_left"] + 0.5),
        chances=[row for row in outlook["chances"] if row["chance"]],
        time_left=hours_and_minutes(outlook["minutes_left"]["likely"]),
        pace=pace,
    )


def _read_forecast(tournament: TournamentContext, pace: str | None) -> ForecastData:
    """Return the forecast. The one at the usual pace is shared."""
    call = api.get_forecast(tournament.data["id"]).with_query({"minutes_per_point": pace})
    read = partial(tournament.viewer.get, call)
    return read() if pace else tournament.cache.read("forecast", read)


def prizes_tab(viewer: Viewer, tournament_id: int) -> HttpResponse:
    tournament = TournamentContext(viewer, tournament_id)
    return render_tab(tournament, "prizes", pot_displays=prizes.pot_displays(tournament))


def analysis_tab(viewer: Viewer, tournament_id: int) -> HttpResponse:
    tournament = TournamentContext(viewer, tournament_id)
    if not tournament.can_be_analysed:
        return redirect("tournaments:detail", tournament_id)
    so_far = viewer.get(api.get_tournament_analysis(tournament_id))
    return render_tab(tournament, "analysis", analysis=so_far, has_engine=has_engine())


def about_tab(viewer: Viewer, tournament_id: int) -> HttpResponse:
    tournament = TournamentContext(viewer, tournament_id)
    season = tournament.data["season"]
    with timezone.override(viewer.club.zone):
        detailed_rules = rules.detailed_rules(tournament.data)
    return render_tab(
        tournament,
        "about",
        detailed_rules=detailed_rules,
        season=season and viewer.get(api.get_season(season)),
        zips=tournament.shared(_zip_links),
    )


def _zip_links(tournament: TournamentContext) -> list[tuple[str, str]]:
    """Return a label and a query string for each zip of matches that can be downloaded.

    Another game, or a result with no moves, can be written only as JSON.
    """
    finished = [cell for cell in tournament.bracket_cells if cell.match and cell.is_decided]
    scores = (line.score for cell in finished for line in cell.lines)
    has_moves = tournament.data["play"] == "online" and any(map(str.isdecimal, scores))
    query = "format=mat" if has_moves and tournament.has_mat_files else "format=json"
    if len(finished) > MAX_MATCHES_IN_A_ZIP:
        numbers = sorted({cell.round for cell in finished})
        label = _("Download round %(number)s (zip)")
        return [(label % {"number": number}, f"{query}&round={number}") for number in numbers]
    return [(_("Download the matches (zip)"), query)] if finished else []


def render_tab(tournament: TournamentContext, tab: str, **context: Any) -> HttpResponse:
    context |= {
        "tournament": tournament,
        "t": tournament.data,
        "tab": tab,
        "entry_status": None if tournament.is_open else viewer_status.entry_status(tournament),
        "related": tournament.related,
    }
    return render_page(tournament.viewer, f"tournaments/{tab}.html", **context)


def part_to_show(
    tournament: TournamentContext, parts: list[bracket_layout.BracketDrawing]
) -> bracket_layout.BracketDrawing:
    """Return the part of a split bracket to show.

    That is the one asked for, or the one with the viewer's next match, or one that is under way.
    """
    asked = tournament.viewer.request.GET.get("part")

    def interest(drawing: bracket_layout.BracketDrawing) -> tuple[bool, ...]:
        has_own_match = bool(drawing.still_to_play & tournament.own_entry_ids)
        return (
            drawing.key == asked,
            has_own_match,
            drawing.is_under_way,
            drawing.key == "main-last-rounds",
        )

    return max(parts, key=interest)
