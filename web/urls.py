"""Every feature's routes. A page is named `feature:name`, and an API route `api:feature:name`."""

from django.urls import include, path

from web.accounts import urls as accounts
from web.analysis import urls as analysis
from web.club import urls as club
from web.desk import urls as desk
from web.embeds import urls as embeds
from web.feed import urls as feed
from web.games import urls as games
from web.home import urls as home
from web.imports import urls as imports
from web.leagues import urls as leagues
from web.lobby import urls as lobby
from web.matches import urls as matches
from web.players import urls as players
from web.positions import urls as positions
from web.ratings import urls as ratings
from web.records import urls as records
from web.rooms import urls as rooms
from web.seasons import urls as seasons
from web.stream import urls as stream
from web.tournaments import urls as tournaments
from web.webhooks import urls as webhooks

# Routes are tried in order, and most requests are moves or a tournament's pages.
FEATURES = [
    matches,
    tournaments,
    accounts,
    analysis,
    club,
    desk,
    embeds,
    feed,
    games,
    home,
    imports,
    leagues,
    lobby,
    players,
    positions,
    ratings,
    records,
    rooms,
    seasons,
    stream,
    webhooks,
]

_api = [
    path("", include((feature.api_urlpatterns, feature.app_name)))
    for feature in FEATURES
    if hasattr(feature, "api_urlpatterns")
]
_pages = [path("", include(feature)) for feature in FEATURES if hasattr(feature, "urlpatterns")]

urlpatterns = [path("api/v1/", include((_api, "api"))), *_pages]
