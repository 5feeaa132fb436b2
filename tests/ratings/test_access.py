from aftergame.api.ratings.urls import ROUTES
from tests.support.routes import refused_with, writes

FOR_DIRECTORS = writes(ROUTES) | {"list_imports"}


def test_what_needs_a_token(stranger):
    assert refused_with(stranger, 401, ROUTES) == FOR_DIRECTORS


def test_what_needs_a_director(ana):
    assert refused_with(ana, 403, ROUTES) == FOR_DIRECTORS
