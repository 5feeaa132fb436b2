from dataclasses import replace
from urllib.parse import quote

import pytest

from games.positions.ids import ids_of, read_id
from games.positions.snapshot import BEAVER, RACCOON
from games.rules.errors import RulesError
from tests.support.snapshots import varied_snapshots


@pytest.fixture(scope="module")
def snapshots():
    return varied_snapshots(range(6))


def test_an_xgid_keeps_everything(snapshots):
    for snapshot in snapshots:
        if not snapshot.resignation:
            assert read_id(ids_of(snapshot)["xgid"]) == snapshot


def test_gnu_ids_keep_everything_but_whether_beavers_are_allowed(snapshots):
    for snapshot in snapshots:
        expected = replace(snapshot, beavers=snapshot.offer in (BEAVER, RACCOON))
        assert read_id(ids_of(snapshot)["gnubg"]) == expected


def test_gnu_ids_survive_a_url(snapshots):
    with_plus = [ids["gnubg"] for ids in map(ids_of, snapshots) if "+" in ids["gnubg"]]
    assert len(with_plus) > 100
    for text in with_plus:
        position, match = text.replace("+", " ").split(":")
        expected = read_id(text)
        assert read_id(quote(text, safe="")) == expected
        assert read_id(f"{position}:{match}") == expected
        assert read_id(f"Match ID: {match} Position ID: {position}") == expected


def test_a_mistyped_id_is_refused_or_is_another_sound_position(snapshots):
    texts = [text for each in snapshots[::150] for text in ids_of(each).values() if text]
    typos = [
        text[:at] + typed + text[at + 1 :]
        for text in texts
        for at in range(len(text))
        for typed in ["", "0", "9", "-", ":", " ", "/", "D", "z", "é", "%", "\n"]
    ]
    accepted = 0
    for typo in typos:
        try:
            snapshot = read_id(typo)
        except RulesError:
            continue
        accepted += 1
        again = read_id(ids_of(snapshot)["gnubg"])
        assert again.board == snapshot.board, typo
    assert 0 < accepted < len(typos) / 2
