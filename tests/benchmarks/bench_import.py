"""Importing years of results into a real server, over HTTP, while two people play."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.benchmarks.timing import hold_to_ratio, seconds
from tests.support.imports import import_results, years_of_results
from tests.support.processes import Deployment

PAUSE_BETWEEN_MOVES = 0.02
LONGEST_WAIT = 1.5


@pytest.fixture(params=["sqlite", "postgresql"])
def new_club(request, tmp_path_factory):
    """Starts a server with an empty club."""
    deployments = []

    def start():
        database = {}
        if request.param == "postgresql":
            database["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        deployments.append(Deployment(tmp_path_factory.mktemp("club"), **database))
        server = deployments[-1].serve()
        server.http.timeout = 900
        return deployments[-1].clubhouse(server)

    yield start
    for deployment in deployments:
        deployment.__exit__()


def time_to_import(club, count):
    content = years_of_results(count)
    answers = []
    taken = seconds(lambda: answers.append(import_results(club.director, content).ok()))
    assert answers[0]["imported"] == count
    return taken


def test_ten_times_the_results_take_at_most_twelve_times_as_long(new_club):
    # A short run is the more easily disturbed, so there is one on each side of the long one.
    counts = (20_000, 200_000, 20_000)
    before, large, after = [time_to_import(new_club(), count) for count in counts]
    small = (before + after) / 2
    hold_to_ratio("200,000 results / 20,000 results", large, small, at_most=12)


def waits_for_moves(club, during):
    """How long each move took, in one-point matches, so that many moves finish a match."""
    stop, waits = threading.Event(), []
    players = list(club.members.values())

    def move(match):
        action = "concede" if len(waits) % 5 == 0 else match["actions"][0]
        answers = []
        waits.append(seconds(lambda: answers.append(club.on_turn(match).act(match, action))))
        return answers[0].ok()

    def play():
        while not stop.is_set():
            match = club.match(*players, length=1)
            while match["status"] == "playing" and not stop.wait(PAUSE_BETWEEN_MOVES):
                match = move(match)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            taken = seconds(during)
        finally:
            stop.set()
        playing.result()
    return taken, sorted(waits)


def test_long_work_does_not_hold_up_moves(new_club):
    club = new_club()
    club.member("Ana")
    club.member("Ben")
    director, content = club.director, years_of_results(200_000)
    longest = 0
    for what, work in {
        "importing 200,000 results": lambda: import_results(director, content).ok(),
        "rating them all again": lambda: director.patch("/club/", rating_ramp=False).ok(),
        "taking them back": lambda: director.post("/imports/1/take-back/").ok(),
    }.items():
        taken, waits = waits_for_moves(club, during=work)
        print(
            f"\n{what}: {taken:.1f} s, beside {len(waits)} moves: "
            f"median {waits[len(waits) // 2]:.3f} s, longest {waits[-1]:.3f} s"
        )
        longest = max(longest, waits[-1])
    assert longest < LONGEST_WAIT
