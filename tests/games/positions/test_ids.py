"""Known IDs, each confirmed by GNU Backgammon, and what no ID can say."""

from dataclasses import replace

import pytest

from games.positions.ids import ids_of, read_id
from games.positions.snapshot import Resignation, Snapshot
from games.rules.tables.board import side_with
from games.rules.tables.game import BACKGAMMON

START = Snapshot((BACKGAMMON.setup, BACKGAMMON.setup))


def test_both_bars_and_an_owned_cube():
    board = (
        side_with({25: 1, 24: 1, 13: 5, 8: 3, 6: 4}),
        side_with({25: 1, 24: 1, 13: 5, 8: 3, 6: 5}),
    )
    snapshot = Snapshot(board, 1, (5, 2), cube_value=2, cube_owner=1, score=(2, 1), length=7)
    ids = {
        "xgid": "XGID=aa----E-C---eE---c-d----AA:1:1:1:52:1:2:0:7:10",
        "gnubg": "4Dn4ACjwOfgAKA:UYnqACAACAAE",
    }
    assert ids_of(snapshot) == ids
    assert read_id(ids["xgid"]) == read_id(ids["gnubg"]) == snapshot


@pytest.mark.parametrize(
    ("change", "missing"),
    [
        ({"cube_value": 2**15, "score": (2**15 - 1, 0)}, []),
        ({"cube_value": 2**16}, ["xgid", "gnubg"]),
        ({"cube_value": 3}, ["xgid", "gnubg"]),
        ({"score": (0, 2**15)}, ["xgid", "gnubg"]),
        ({"score": (-1, 0)}, ["xgid", "gnubg"]),
        ({"length": 2**15}, ["xgid", "gnubg"]),
        ({"dice": (9, 1)}, ["xgid", "gnubg"]),
        ({"board": (side_with({6: 16}), side_with({6: 15}))}, ["xgid", "gnubg"]),
        ({"board": (side_with({6: 1}), side_with({19: 1}))}, ["xgid"]),
        ({"resignation": Resignation(0, 1)}, ["xgid"]),
        ({"cube_value": 2**15, "offer": "beaver"}, ["gnubg"]),
    ],
)
def test_an_id_that_cannot_express_a_snapshot_is_none(change, missing):
    ids = ids_of(replace(START, **change))
    assert [name for name, text in ids.items() if text is None] == missing
