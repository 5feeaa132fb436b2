"""What viewers share is rendered once for each change, and is never stale or another's."""

import gzip
import re
from uuid import uuid4

import pytest
from django.test.signals import template_rendered

from common import arrivals
from tests.support.pages import client_of, source_of, text_of
from tournaments.services.revision import revision_of
from web.tournaments.views.cache import cache_for

pytestmark = pytest.mark.django_db

A_PART_OF_A_DRAW = ("parts/bracket_cell.html", "parts/table.html", "parts/grid.html")


def parts_rendered(path, who=None):
    names = []

    def note(template, **_):
        names.append(template.name or "")

    template_rendered.connect(note)
    try:
        source_of(path, who)
    finally:
        template_rendered.disconnect(note)
    return sum(name.endswith(A_PART_OF_A_DRAW) for name in names)


@pytest.mark.slow_except("-knockout", "standings/-swiss", "tv/-groups", "sheet/-knockout")
@pytest.mark.parametrize("format_name", ["knockout", "swiss", "groups"])
@pytest.mark.parametrize("tab", ["", "standings/", "tv/", "sheet/"])
def test_only_the_first_viewer_after_a_change_renders_the_draw(club, ana, ben, format_name, tab):
    cup = club.tournament([ana.id, ben.id, *club.players(6)], format=format_name)
    for match in cup.matches("playing")[:2]:
        club.director.enter_result(match, match["players"][0]).ok()
        first, *others = [parts_rendered(cup.path + tab, who) for who in (ana, ben, None)]
        assert first > 0
        assert others == [0, 0]


def test_each_viewer_sees_only_their_own_entry_marked(club, ana, ben):
    cup = club.tournament([ana.id, ben.id, *club.players(2)])
    for who, name in ((ana, "Ana"), (ben, "Ben"), (None, None), (ana, "Ana")):
        marked = source_of(cup.path, who).split('class="line mine"><bdi title="')[1:]
        assert [each[:3] for each in marked] == ([name] if name else [])


def test_a_name_cannot_pose_as_the_mark_of_a_viewer(club, ana):
    name = "<if-mine 0>Hidden</if-mine>"
    cup = club.tournament([ana.id, club.player(name)])
    assert name in text_of(cup.path)


def test_a_page_that_was_public_is_not_shown_once_the_club_is_private(club, ana, ben):
    cup = club.tournament([ana.id, ben.id])
    assert "Ana" in text_of(cup.path)
    club.director.patch("/club/", private=True).ok()
    assert client_of().get(cup.path).status_code == 302
    assert "Ana" in text_of(cup.path, ben)


def test_a_new_name_shows_at_once(club, ana, ben):
    cup = club.tournament([ana.id, ben.id])
    assert "Ben" in text_of(cup.path)
    club.director.patch(f"/players/{ben.id}/", name="Bruno").ok()
    assert "Ben" not in text_of(cup.path)


def test_the_revision_changes_with_everything_but_the_board(club, director, ana, ben):
    cup = club.tournament([ana.id, ben.id], start=False, play="online", length=5)
    seen = [revision_of(cup.id).digest]

    def changed(answer):
        answer.ok()
        seen.append(revision_of(cup.id).digest)
        return seen[-1] != seen[-2]

    assert changed(cup.change(name="Plate"))
    assert changed(cup.change(assistants=[club.member("Cleo").id]))
    assert changed(director.post(cup.entry_path(ana.id) + "check-in/"))
    assert changed(cup.do("pots", name="Main", fee_cents=500, prizes=[{"place": 1, "share": 1}]))
    assert changed(cup.do("start"))
    match = director.match(cup.matches("playing")[0])
    assert changed(director.post(f"/matches/{match['id']}/pause/"))
    assert changed(director.post(f"/matches/{match['id']}/resume/"))

    def act(action=None):
        now = director.match(match)
        return club.on_turn(now).act(now, action or now["actions"][0])

    assert changed(act())  # it has started
    assert not changed(act("double"))
    assert changed(act("pass"))
    assert changed(act("concede"))


def test_requests_that_were_already_waiting_share_one_look_at_the_database(
    club, ana, ben, django_assert_num_queries
):
    cup = club.tournament([ana.id, ben.id])
    first = cache_for(cup.id)
    with arrivals.answering_request(0.0), django_assert_num_queries(0):
        assert cache_for(cup.id) is first


def test_what_was_read_during_a_change_is_not_kept_for_when_it_is_undone(club, ana, ben):
    cup = club.tournament([ana.id, ben.id])
    cache = cache_for(cup.id)
    club.director.patch(f"/players/{ben.id}/", name="Bruno").ok()
    cache.read("entries/", lambda: cup.rows("entries"))
    club.director.patch(f"/players/{ben.id}/", name="Ben").ok()
    assert cache_for(cup.id).revision == cache.revision
    assert cache_for(cup.id) is not cache


def test_a_page_is_compressed_for_a_phone_that_asks(club, ana, ben):
    cup = club.tournament([ana.id, ben.id])
    answer = client_of().get(cup.path, headers={"Accept-Encoding": "gzip"})
    assert b"Ana" in gzip.decompress(answer.content)


@pytest.mark.parametrize("tab", ["", "standings/"])
def test_strangers_share_a_page_but_not_its_csrf_token(club, ana, ben, tab):
    path = club.tournament([ana.id, ben.id]).path + tab
    assert "waiting-count" in source_of(path, ana)
    strangers, tokens = [client_of(), client_of()], []
    for stranger in strangers:
        answer = stranger.get(path)
        assert b"waiting-count" not in answer.content
        tokens += re.findall(r'"csrf-token" content="(\w+)"', answer.content.decode())
    assert not answer.templates
    statuses = [
        strangers[1].post("/sign-in/", {"csrfmiddlewaretoken": token}).status_code
        for token in tokens
    ]
    assert [status == 403 for status in statuses] == [True, False]


def test_a_strangers_page_follows_the_club_the_theme_and_the_language(club, ana, ben):
    path, stranger = club.tournament([ana.id, ben.id]).path, client_of()
    assert b"data-theme" not in stranger.get(path).content
    club.director.patch("/club/", name="The Anchor").ok()
    assert b"The Anchor" in stranger.get(path).content
    assert b'lang="de"' in stranger.get(path, headers={"Accept-Language": "de"}).content
    stranger.cookies["theme"] = "dark"
    assert b'data-theme="dark"' in stranger.get(path).content


def test_made_up_addresses_cannot_fill_the_memory(club, ana, ben, monkeypatch):
    monkeypatch.setattr("web.tournaments.views.cache.MOST_VALUES", 40)
    cup = club.tournament([ana.id, ben.id])
    for number in range(41):
        assert "Ana" in text_of(f"{cup.path}?x={number}")
    assert client_of().get(f"{cup.path}?x=40").templates


def test_an_entrants_card_outlasts_another_result_and_follows_their_own_match(club, ana, ben):
    cup = club.tournament([ana.id, ben.id, *club.players(6)])
    own, other, *_ = sorted(cup.matches("playing"), key=lambda each: ana.id not in each["players"])
    [opponent] = set(own["players"]) - {ana.id}

    def is_card_rendered():
        names = [each.name for each in client_of(ana).get(cup.path).templates]
        return "matches/result_report.html" in names

    club.director.patch(f"/players/{opponent}/", name=f"Cleo {uuid4()}").ok()
    assert is_card_rendered()
    club.director.enter_result(other, other["players"][0]).ok()
    assert not is_card_rendered()
    club.director.patch(f"/players/{opponent}/", name="Dora").ok()
    assert "You play Dora" in text_of(cup.path, ana)
    ana.post(f"/matches/{own['id']}/report/", winner=ana.id).ok()
    assert "A result is reported" in text_of(cup.path, ana)
