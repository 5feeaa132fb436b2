from aftergame.api.tournaments.urls import ROUTES
from tests.support.routes import refused_with, writes


def test_what_needs_a_token(stranger):
    expected = writes(ROUTES)
    assert refused_with(stranger, 401, ROUTES) == expected


def test_what_a_player_may_do(ana):
    assert writes(ROUTES) - refused_with(ana, 403, ROUTES) == {
        "check_in",
        "check_out",
        "enter_tournament",
        "forecast_format",
        "join_side_pool",
        "leave_side_pool",
        "withdraw",
    }
