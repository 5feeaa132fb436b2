"""A stream's heartbeat, and the board that listens for it."""

import asyncio
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.board_player import Seat
from tests.support.browser import windows_on
from tests.support.flaky_network import FlakyNetwork
from web.stream import streams
from web.stream.hub import Hub
from web.stream.subscriptions import Subscription

# What the page asks for is checked, and not how long it took, which a busy machine would stretch.
NOTE_THE_WAIT = """{
    const setTimer = setTimeout;
    window.setTimeout = (act, wait) => setTimer(() => {
        act();
        if (act.name === "giveUp") window.waited = [...(window.waited ?? []), wait];
    }, wait);
}"""


class SlowStream(streams.Stream):
    """Takes a while over its state, as when the database is busy."""

    reads = 0

    def notice(self, topic, news):
        pass

    async def _send_changes(self):
        self.reads += 1
        await asyncio.sleep(0.01)
        await self._write(b"state")


def test_heartbeats_follow_the_state_read_nothing_and_end_with_the_stream(monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0)
    sent = []

    async def send(message):
        sent.append(message["body"])
        if len(sent) == 4:
            stream.close()

    async def tasks_left():
        await stream.run()
        await asyncio.sleep(0)
        return len(asyncio.all_tasks()) - 1

    stream = SlowStream(Subscription(1, None, None, None, None, has_heartbeat=True), Hub(), send)
    with closing(asyncio.new_event_loop()) as loop:
        assert loop.run_until_complete(tasks_left()) == 0
    assert (sent[0], set(sent[1:]), stream.reads) == (b"state", {streams.KEEP_ALIVE}, 1)


def test_a_heartbeat_is_only_for_one_match(club):
    refused = club.director.get("/stream/?heartbeat=true")
    assert (refused.status, list(refused.body["errors"])) == (400, ["heartbeat"])


@pytest.mark.slow
def test_a_silently_dead_connection_is_noticed_said_and_caught_up(server, served_club):
    ana, ben = served_club.member("Ana"), served_club.member("Ben")
    match = served_club.match(ana, ben, rated=False, clock={"bank": 600})
    mover, waiter = served_club.on_turn(match), served_club.off_turn(match)
    with closing(FlakyNetwork(server.url)) as network, windows_on(network.url) as windows:
        page = windows.open("/games/", waiter, phone=True)
        page.add_init_script(NOTE_THE_WAIT)
        with page.expect_response("**/stream/*heartbeat=true"):
            page.goto(f"/matches/{match['id']}/")
        seat = Seat(page)
        seat.wait_for_version(match["version"])

        network.go_silent()
        played = mover.act(match, match["actions"][0]).ok()
        expect(page.locator("#offline")).to_be_visible()
        assert page.evaluate("waited[0]") < 5000
        assert seat.board() == match["view"]["board"]

        network.come_back()
        seat.wait_for_version(played["version"])
        assert seat.board() == played["view"]["board"]
        expect(page.locator("#offline")).to_be_hidden()
        expect(seat.button("roll")).to_be_visible()
