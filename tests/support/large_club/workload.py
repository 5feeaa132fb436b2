"""What is asked of a large club. Each is a name for reports, with `{...}` filled in to send it."""

from dataclasses import asdict
from functools import partial

from django.urls import resolve

from analysis.models import Career
from club.models import Player
from common.periodic_jobs import PERIODIC_JOBS
from games.models import Match, Seat
from ratings.models import Rating
from reminders.services import outbox
from tests.support.large_club.history import FIRST_ID, SURNAME
from web.core.api.operation import operation_of
from web.core.api.paging import _encode_cursor
from web.players.api.history import first_day_of_latest
from web.stream.subscriptions import Subscription, current_versions

_OF_ANY_PLAYER = """
    matches/?player=@ matches/?player=@&status=playing matches/?player=@&status=finished
    matches/?player=@&tournament={old_cup} matches/?to_act=@
    matches/?player=@&order=-finished_at
    players/@/ players/@/matches/ players/@/matches/?result=won
    players/@/matches/?until={old_day} players/@/matches/?rated=true&play=online
    players/@/matches/?tournament={old_cup} players/@/matches/?opponent={rival}
    players/@/ratings/ players/@/opponents/{rival}/ players/@/pr/ players/@/pr/matches/
    tournaments/?player=@ tournaments/?player=@&status=running records/?player=@ audit/?player=@
    /players/@/
"""
_OF_A_WHOLE_CAREER = "players/@/opponents/ players/@/blunders/"


def _routes(text):
    return text.split()


def _of(routes, *who):
    return [route.replace("@", f"{{{each}}}") for each in who for route in routes.split()]


OF_A_BOTS_CAREER = _of(_OF_A_WHOLE_CAREER, "bot")
READS = {
    "matches": _routes("""
        matches/ matches/?cursor={deep_match} matches/?status=finished matches/?status=playing
        matches/?status=void matches/?variant=ludo matches/?variant=nyout matches/?play=online
        matches/?status=playing&play=live matches/?status=finished&variant=nyout
        matches/?order=-finished_at matches/?order=finished_at&status=finished feed/
        matches/?report=disputed matches/?tournament={knockout} matches/?tournament={old_cup}
        matches/?tournament={swiss}&status=finished matches/{logged}/events/
    """),
    "players": _routes("""
        players/ players/?cursor={deep_player} players/?order=name
        players/?order=name&cursor={deep_name} players/?name=Regular players/?has_owner=true
        players/?membership=pending players/?search={surname} players/?search=member
    """),
    "histories": [
        *_of(_OF_ANY_PLAYER, "member", "regular", "bot"),
        *_of(_OF_A_WHOLE_CAREER, "member", "regular"),
        *OF_A_BOTS_CAREER,
        "players/{bot}/matches/?cursor={deep_result}",
        "players/{bot}/ratings/?pool=bots&cursor={deep_result}",
        "players/{bot}/opponents/?since={recent_day}",
        "players/{member}/opponents/{bot}/",
        "players/{bot}/opponents/{regular}/",
    ],
    "ratings": _routes("""
        ratings/ ratings/?cursor={deep_rating} ratings/?pool=ludo ratings/?inactive=false
        ratings/?provisional=false&inactive=false&cursor={deep_rating} ratings/?player={median}
        pr/ pr/?bots=true pr/?cursor={deep_pr}
    """),
    "tournaments": _routes("""
        tournaments/ tournaments/?status=running tournaments/?status=finished
        tournaments/?season=1 tournaments/{knockout}/ tournaments/{knockout}/entries/
        tournaments/{knockout}/bracket/ tournaments/{knockout}/standings/
        tournaments/{swiss}/bracket/ tournaments/{swiss}/standings/ tournaments/{swiss}/pots/
        tournaments/{swiss}/analysis/ seasons/ seasons/1/standings/
    """),
    "records and the log": _routes("""
        records/ records/?status=flawed records/?to_confirm=true records/?uploaded_by={member}
        audit/ audit/?tournament={swiss} audit/?match={logged} audit/?by={director} imports/
    """),
    "pages": _routes("""
        / /ratings/ /ratings/?cursor={deep_rating} /ratings/pr/ /players/ /matches/ /records/
        /tournaments/ /tournaments/{knockout}/ /tournaments/{swiss}/standings/ /play/
        /desk/ /desk/tournaments/{swiss}/ /desk/members/ /desk/log/ /healthz
    """),
}
AS_MEMBERS = ["/", "/ratings/", "/players/{regular}/", "audit/"]
# These read all the names that they search, of which there are more.
GROWING = ["players/?search=nobody", "ratings/?search={surname}"]


def blanks_in(club):
    """The values for the routes above. A deep cursor is nine tenths of the way down its list."""

    def row_at(share, rows, *order):
        columns = [key.lstrip("-") for key in order]
        return rows.order_by(*order).values_list(*columns)[int(rows.count() * share)]

    listed, players = (
        Rating.objects.filter(pool="club"),
        Player.objects.exclude(membership="visitor"),
    )
    deep_result = row_at(0.9, Seat.taken_by(club.bot), "-played_on", "-result_number")
    cursors = {
        "deep_match": [club.results // 10],
        "deep_result": deep_result,
        "deep_player": row_at(0.8, players, "id"),
        "deep_name": row_at(0.8, players, *Player.BY_NAME),
        "deep_rating": row_at(0.9, listed, "-rating", "id"),
        "deep_pr": row_at(0.9, Career.objects.all(), "mean_error", "player_id"),
    }
    return {
        **asdict(club),
        **{name: _encode_cursor(values) for name, values in cursors.items()},
        "median": row_at(0.5, listed, "-rating", "player")[1],
        "old_day": Match.objects.get(pk=club.results // 2).played_on,
        "recent_day": first_day_of_latest(club.bot, 50),
        "old_cup": FIRST_ID + 1,
        "logged": 1009,
        "surname": SURNAME,
    }


def address(route, blanks, limit):
    """A route with no leading slash is the API's, and gets the limit if it is a list."""
    filled = route.format(**blanks)
    if route.startswith("/"):
        return filled
    url = f"/api/v1/{filled}"
    if "limit" not in operation_of(resolve(url.partition("?")[0]).func, "GET").query_names:
        return url
    return f"{url}{'&' if '?' in route else '?'}limit={limit}"


def unasked_work(club):
    """What a server does at its start, over and over, and for a player's own stream."""
    jobs = [job for periodic in PERIODIC_JOBS for job in (periodic.at_start, periodic.do) if job]
    jobs += [outbox.queue_due_reminders, outbox.delete_old]  # jobs only where mail is on
    named = {_name_of(job): job for job in jobs}
    for who in ("member", "regular"):
        watch = Subscription(None, None, getattr(club, who), None, None)
        named[f"the {who}'s own stream"] = partial(current_versions, [watch])
    return named


def _name_of(job):
    if isinstance(job, partial):
        return f"{_name_of(job.func)} at the start"
    return f"{job.__module__}.{job.__name__}"
