"""No clock runs against someone who has not come to the board, until they should have."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.services import last_seen
from games.services.deadlines import enforce_attendance
from operations.audit.runner import audit_club
from tests.support.pages import text_of
from web.stream.subscriptions import current_versions

BANK = {"bank": 600, "delay": 0}


def path_of(match):
    return f"/matches/{match['id']}/"


def take_turn(club, match):
    mover = club.on_turn(match)
    match = mover.match(match)
    while match["to_act"] == mover.id:
        match = mover.act(match, match["actions"][0]).ok()
    return match


def agree(match, at, proposer, *others):
    proposer.post(path_of(match) + "time/", at=at).ok()
    return [other.post(path_of(match) + "time/accept/").ok() for other in others][-1]


@pytest.fixture
def league_match(club, ana, ben, hours):
    def called(clock=BANK, **options):
        options = {"league": True, "deadlines": [hours.from_now(days=7)], **options}
        terms = {"format": "round_robin", "play": "online", "clock": clock, "options": options}
        return ana.match(club.tournament([ana.id, ben.id], **terms).matches()[0])

    return called


@pytest.fixture
def in_three_days(league_match, ana, ben, hours):
    return agree(league_match(), hours.from_now(days=3), ana, ben)


def test_an_early_opening_starts_no_clock_before_the_agreed_time(club, in_three_days, hours):
    opener, match = club.on_turn(in_three_days), take_turn(club, in_three_days)
    assert match["clock"]["held_until"] == match["scheduled_at"]
    hours.go_by(days=3)
    assert club.on_turn(match).match(match)["clock"]["remaining"] == [600, 600]
    hours.go_by(minutes=10)
    ended = opener.match(match)
    assert (ended["ending"], ended["winner"], club.ratings()) == ("walkover", opener.id, {})


def test_an_early_answer_starts_no_clock_on_an_opener_who_has_left(club, in_three_days, hours):
    match = take_turn(club, in_three_days)
    hours.go_by(days=1)
    match = take_turn(club, match)
    hours.go_by(days=2)
    assert club.director.match(match)["clock"]["remaining"] == [600, 600]
    hours.go_by(minutes=10)
    assert (club.director.match(match)["ending"], club.ratings()) == ("walkover", {})
    assert audit_club().differences == []


def test_once_both_are_at_the_board_the_clock_runs_for_good(club, in_three_days, hours):
    match = take_turn(club, take_turn(club, in_three_days))
    assert match["clock"]["deadline"] == hours.from_now(minutes=10)
    assert "held_until" not in match["clock"]
    hours.go_by(minutes=10)
    assert (club.director.match(match)["ending"], len(club.ratings())) == ("timeout", 2)


def test_a_look_at_the_board_starts_nothing_but_saying_ready_does(club, in_three_days, hours):
    match = take_turn(club, in_three_days)
    assert "The clock waits for you until" in text_of(path_of(match), club.on_turn(match))
    assert "held_until" in club.on_turn(match).match(match)["clock"]
    ready = club.on_turn(match).post(path_of(match) + "ready/").ok()
    assert ready["clock"]["deadline"] == hours.from_now(minutes=10)


def test_an_opener_who_misses_the_agreed_time_loses_to_one_who_waits(club, in_three_days, hours):
    waiting = club.off_turn(in_three_days)
    hours.go_by(days=3, minutes=2)
    waiting.post(path_of(in_three_days) + "ready/").ok()
    hours.go_by(minutes=10, staying=[waiting])
    assert waiting.match(in_three_days)["winner"] == waiting.id


def test_a_time_that_both_missed_is_held_against_neither(club, in_three_days, hours):
    hours.go_by(days=5)
    match = take_turn(club, in_three_days)
    assert match["clock"]["held_until"] == match["start_by"]


def test_opening_just_before_the_time_to_start_by_costs_none_of_the_bank(club, league_match, hours):
    match = league_match()
    hours.go_by(days=7, seconds=-5)
    assert take_turn(club, match)["clock"]["remaining"] == [600, 600]


def test_a_time_can_be_agreed_until_the_players_have_met(club, league_match, ana, ben, hours):
    match = agree(take_turn(club, league_match()), hours.from_now(days=1), ana, ben)
    assert match["clock"]["held_until"] == hours.from_now(days=1)


def test_a_correspondence_turn_does_not_end_before_the_time_to_start_by(club, league_match, hours):
    match = take_turn(club, league_match({"per_turn": 86400}))
    assert match["clock"]["deadline"] == match["start_by"]
    hours.go_by(days=2)
    assert take_turn(club, match)["clock"]["deadline"] == hours.from_now(days=1)


@pytest.mark.parametrize("terms", [{"variant": "nyout"}, {"variant": "pachisi", "teams": True}])
def test_a_table_waits_for_every_seat_partners_too(club, hours, terms):
    four = [club.member(name) for name in ("Ana", "Ben", "Cy", "Di")]
    options = {"teams": True} if "teams" in terms else {}
    match = club.match(*four, variant=terms["variant"], options=options, clock=BANK)
    agree(match, hours.from_now(days=1), *four)
    for member in four[:3]:
        assert "held_until" in member.post(path_of(match) + "ready/").ok()["clock"]
    assert "held_until" not in four[3].post(path_of(match) + "ready/").ok()["clock"]


def test_the_clock_runs_when_the_only_absentee_leaves_the_table(club, hours):
    three = [club.member(name) for name in ("Ana", "Ben", "Cy")]
    match = agree(club.match(*three, variant="nyout", clock=BANK), hours.from_now(days=1), *three)
    for member in three[:2]:
        match = member.post(path_of(match) + "ready/").ok()
    assert three[2].act(match, "concede").ok()["clock"]["deadline"] == hours.from_now(minutes=10)


def test_a_pause_does_not_move_the_agreed_time(club, director, in_three_days, hours):
    path = path_of(take_turn(club, in_three_days))
    director.post(path + "pause/").ok()
    hours.go_by(days=1)
    assert director.post(path + "resume/").ok()["clock"]["held_until"] == hours.from_now(days=2)


def test_saying_ready_and_leaving_starts_nothing(league_match, ana, ben, hours):
    match = league_match(wait_for_players=True)
    ana.post(path_of(match) + "ready/").ok()
    hours.go_by(seconds=60, sweep=False)
    match = ben.post(path_of(match) + "ready/").ok()
    assert match["status"] == "waiting"
    assert match["ready"] == [player == ben.id for player in match["players"]]


def test_any_request_keeps_a_player_ready_on_every_server(league_match, ana, ben, hours):
    path = path_of(league_match(wait_for_players=True))
    ana.post(path + "ready/").ok()
    for _ in range(3):
        hours.go_by(seconds=50, staying=[ana])
    last_seen._seen_by_this_process.clear()  # as on a server that she has never asked
    hours.go_by(seconds=50)
    assert ben.post(path + "ready/").ok()["status"] == "playing"


def test_an_open_stream_keeps_a_player_ready(league_match, ana, ben, hours):
    match = league_match(wait_for_players=True)
    ana.post(path_of(match) + "ready/").ok()
    headers = {"Authorization": f"Bearer {ana.token}"}
    watch = Client().get(f"/api/v1/stream/?match={match['id']}", headers=headers).watch
    for _ in range(8):
        hours.go_by(seconds=15)
        current_versions([watch])  # as the stream does
    assert ben.post(path_of(match) + "ready/").ok()["status"] == "playing"


def test_an_outage_makes_nobodys_readiness_lapse(league_match, ana, ben, hours):
    path = path_of(league_match(wait_for_players=True))
    ana.post(path + "ready/").ok()
    hours.go_by_with_the_server_down(minutes=5)
    assert ben.post(path + "ready/").ok()["status"] == "playing"


def test_being_connected_is_not_written_unless_a_match_waits(club, ana, ben, hours):
    match = club.under_way(
        agree(club.match(ana, ben, clock=BANK), hours.from_now(days=1), ana, ben)
    )
    hours.go_by(seconds=20, staying=[ana, ben])
    hours.go_by(seconds=20, staying=[ana, ben], sweep=False)
    with CaptureQueriesContext(connection) as queries:
        ana.match(match)
        enforce_attendance()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_whoever_alone_kept_the_agreed_time_need_not_wait_for_the_deadline(
    league_match, ana, ben, hours
):
    match = agree(league_match(wait_for_players=True), hours.from_now(days=3), ana, ben)
    ben.post(path_of(match) + "ready/").ok()
    hours.go_by(days=3)
    ana.post(path_of(match) + "ready/").ok()
    hours.go_by(days=4)
    assert ana.match(match)["winner"] == ana.id


def test_lateness_is_not_counted_for_someone_who_has_left(club, ana, ben, hours):
    options = {"wait_for_players": True, "lateness_points": True, "ready_minutes": 60}
    [match] = club.tournament([ana.id, ben.id], play="online", options=options).matches()
    ana.post(path_of(match) + "ready/").ok()
    hours.go_by(minutes=30)
    ben.post(path_of(match) + "ready/").ok()
    assert ana.post(path_of(match) + "ready/").ok()["score"] == [0, 0]


@pytest.fixture
def challenge(ana, ben, hours):
    return ana.post("/matches/", players=[ana.id, ben.id], length=5, clock=BANK).ok()


def test_a_challenge_shows_its_clock(challenge, ana, ben):
    assert challenge["clock"]["bank"] == 600
    for page in ("/", path_of(challenge)):
        assert "The clock gives each player 10 minutes for the match." in text_of(page, ben)
    unclocked = ana.post("/matches/", players=[ana.id, ben.id], length=5).ok()
    assert unclocked["clock"]["per_turn"] == 7 * 86400


def test_accepting_a_challenge_starts_no_clock_on_the_challenger(club, challenge, ana, ben, hours):
    hours.go_by(hours=5)
    match = ben.post(path_of(challenge) + "accept/").ok()
    assert "Has accepted your challenge" in text_of("/", ana)
    if match["to_act"] == ben.id:
        take_turn(club, match)
    hours.go_by(days=6)
    match = ana.match(match)
    assert (match["status"], match["clock"]["remaining"]) == ("playing", [600, 600])
    match = take_turn(club, match)
    assert match["clock"]["held_until"] == hours.from_now(days=7)
    assert take_turn(club, match)["clock"]["deadline"] == hours.from_now(minutes=10)


def test_coming_and_going_does_not_lengthen_a_challenges_week(club, challenge, ben, hours):
    match = ben.post(path_of(challenge) + "accept/").ok()
    hours.go_by(days=6)
    club.on_turn(match).post(path_of(match) + "ready/").ok()
    hours.go_by(days=1, minutes=10)
    assert (ben.match(match)["ending"], club.ratings()) == ("walkover", {})


def test_abandoning_a_challenge_that_was_played_in_turns_is_rated(club, challenge, ana, ben, hours):
    match = ben.post(path_of(challenge) + "accept/").ok()
    for _ in range(2):
        match = take_turn(club, match)
        hours.go_by(minutes=2)
    hours.go_by(days=8)
    assert (ana.match(match)["ending"], len(club.ratings())) == ("timeout", 2)


def test_a_time_agreed_before_a_challenge_is_accepted_holds(challenge, ana, ben, hours):
    agree(challenge, hours.from_now(days=20), ana, ben)
    match = ben.post(path_of(challenge) + "accept/").ok()
    assert match["clock"]["held_until"] == hours.from_now(days=20)
