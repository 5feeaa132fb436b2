from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from club.models import Token
from games.services.bot_matches import delete_old_visitors
from tests.support.api import Api
from tests.support.routes import refused_with, writes
from web.stream.subscriptions import Subscription, current_versions


@pytest.fixture
def visitor(stranger):
    issued = stranger.post("/auth/visit/").ok()
    return Api(issued["token"], issued["player"])


def spar(who, **terms):
    return who.post("/matches/bot/", **{"level": "casual", "length": 3} | terms)


def test_a_club_gets_a_bot_of_each_level_when_one_is_first_asked_for(club, ana, ben):
    club.player("Casual Bot")  # a person
    first, second = spar(ana).ok(), spar(ben).ok()
    assert first["names"] == ["Ana", "Casual Bot 2"]
    assert (first["status"], first["rated"]) == ("playing", True)
    assert second["players"][1] == first["players"][1]


def test_the_clubs_own_bot_plays_if_it_has_one(club, ana):
    sage = club.player("Sage", bot="expert")
    assert spar(ana, level="expert").ok()["players"] == [ana.id, sage]


def test_a_refused_match_adds_no_bot(director, ana):
    director.patch(f"/players/{ana.id}/", role="spectator").ok()
    assert spar(ana).refusal == (403, "forbidden")
    assert not any(player["bot"] for player in director.rows("/players/"))


def test_a_visitor_plays_unrated_and_is_in_no_list(director, visitor):
    match = spar(visitor, rated=True).ok()
    assert visitor.act(match, "concede").ok()["rated"] is False
    assert director.rows("/matches/") == director.rows("/ratings/?pool=bots") == []
    assert visitor.id not in [player["id"] for player in director.rows("/players/")]
    assert "Guest" not in director.get("/players.csv").ok() + director.get("/results.csv").ok()
    assert len(visitor.rows(f"/matches/?player={visitor.id}")) == 1


def test_a_visitor_can_change_nothing_but_their_own_matches(visitor):
    as_anyone = {"sign_in", "sign_up", "visit", "convert_position", "list_legal_plays"}
    as_anyone |= {"count_position", "analyse_position", "get_hint", "check_action"}
    as_anyone |= {"list_room_names", "claim_name", "give_back_name", "ask_for_account"}  # by code
    as_anyone |= {"request_password_reset", "reset_password", "stop_mail"}  # by mail
    allowed = as_anyone | {"sign_out", "play_bot", "act", "mix_seed", "answer_blunder"}
    allowed |= {"ask_for_rematch", "reset_quiz"}
    assert writes() - refused_with(visitor, 403) == allowed


def test_nobody_can_draw_a_visitor_into_the_club(club, director, ana, visitor):
    challenge = ana.post("/matches/", players=[ana.id, visitor.id], length=1)
    entry = club.tournament([], start=False).do("entries", player=visitor.id)
    assert challenge.refusal == entry.refusal == (422, "unknown_player")
    cup, name = club.tournament([], start=False), visitor.get("/me/").ok()["name"]
    listed = director.upload(cup.path + "entries/list/", name)
    assert (listed.status, "is a visitor" in listed.body["detail"]) == (422, True)


def test_a_visitors_streams_end_when_the_club_goes_private(club, director, ana, ben, visitor):
    token_id = Token.objects.get(account__player=visitor.id).pk
    watches = [
        Subscription(match_id, tournament_id, None, token_id, None)
        for match_id, tournament_id in [
            (spar(visitor).ok()["id"], None),
            (club.match(ana, ben)["id"], None),
            (None, club.tournament([ana.id, ben.id]).id),
        ]
    ]
    assert None not in current_versions(watches)
    director.patch("/club/", private=True).ok()
    assert [found is None for found in current_versions(watches)] == [False, True, True]


@pytest.mark.parametrize("setting", [{"guest_play": False}, {"private": True}])
def test_a_club_can_keep_visitors_out(director, stranger, visitor, setting):
    director.patch("/club/", **setting).ok()
    assert stranger.post("/auth/visit/").refusal == (403, "no_guest_play")
    assert spar(visitor).status == 403


def test_a_visitor_is_forgotten_a_week_after_their_last_move(director, ana, visitor):
    match, members_match, began = spar(visitor).ok(), spar(ana).ok(), timezone.now()

    def left_after(days):
        with time_machine.travel(began + timedelta(days=days)):
            delete_old_visitors()
        paths = (f"/players/{visitor.id}/", f"/matches/{match['id']}/")
        return [director.get(path).status for path in paths]

    with time_machine.travel(began + timedelta(days=5)):
        visitor.act(match, "concede").ok()
    assert left_after(11) == [200, 200]
    assert left_after(13) == [404, 404]
    assert ana.match(members_match)["status"] == "playing"


def sit_down(who, *others, **terms):
    return who.post("/matches/bot/", others=others, **{"variant": "pachisi", "length": 1} | terms)


def test_bots_of_one_level_at_a_table_are_different_players(club, ana):
    sage = club.player("Sage", bot="casual")
    first = sit_down(ana, "casual", "casual", sage).ok()
    assert first["names"] == ["Ana", "Casual Bot", "Casual Bot 2", "Sage"]
    again = sit_down(ana, "casual", "casual", "casual").ok()
    assert sorted(again["players"]) == sorted(first["players"])


def test_a_table_with_a_person_at_it_waits_for_them(ana, ben):
    match = sit_down(ana, "beginner", ben.id, "expert", options={"teams": True}).ok()
    assert (match["status"], match["sides"]) == ("challenged", [[0, 2], [1, 3]])
    assert ben.post(f"/matches/{match['id']}/accept/").ok()["status"] == "playing"


@pytest.mark.parametrize(
    ("others", "terms", "field", "cause"),
    [
        (["casual"] * 2, {"variant": "tabula"}, "others", "played by 2 players, not 3"),
        (["wizard"], {}, "others", "beginner, casual"),
        ([True], {}, "others", "a player's id"),
        (["casual"], {"level": "casual"}, "level", "either"),
        (["casual"], {"options": {"teams": True}}, "options", "4 players"),
    ],
)
def test_a_table_that_cannot_be_is_refused_and_adds_no_bot(ana, others, terms, field, cause):
    refused = sit_down(ana, *others, **terms)
    assert (refused.status, list(refused.body["errors"])) == (400, [field])
    assert cause in refused.body["detail"]
    assert not any(player["bot"] for player in ana.rows("/players/"))


def test_a_visitor_sits_only_with_bots(ana, visitor):
    assert sit_down(visitor, "casual", ana.id).refusal == (403, "forbidden")
    assert sit_down(visitor, "casual", play="live").refusal == (403, "forbidden")
    assert len(sit_down(visitor, "casual", "casual").ok()["players"]) == 3


def test_a_table_is_refused_with_the_cause(ana, ben):
    ludo = {"variant": "ludo", "length": 1}
    at_the_board = ana.post("/matches/bot/", others=["casual", ben.id], play="live", **ludo)
    assert at_the_board.refusal == (422, "house_bot")
    crowded = ana.post("/matches/bot/", others=["casual"] * 4, **ludo)
    assert "4 players, not 5" in crowded.body["detail"]
