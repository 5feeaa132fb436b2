from typing import Any

from aftergame.api.core.cast import ANA, WHEN

REQUESTS: dict[str, dict[str, Any]] = {
    "NewEntry": {"player": 3},
    "NewTournament": {"name": "March Cup", "format": "knockout", "length": 5, "play": "online"},
    "TournamentChanges": {"length": 7, "options": {"third_place": True}},
}

RESPONSES: dict[str, dict[str, Any]] = {
    "Entry": {"id": 21, **ANA, "withdrawn": False},
    "Slot": {
        "bracket": "main",
        "round": 1,
        "position": 1,
        "sides": [ANA | {"bye": False}, {"player": None, "name": None, "bye": True}],
        "match": None,
        "winner": 3,
    },
    "Standing": {"place": 1, **ANA, "wins": 3, "losses": 0, "still_in": True, "withdrawn": False},
    "Tournament": {
        "id": 4,
        "name": "March Cup",
        "format": "knockout",
        "variant": "backgammon",
        "length": 5,
        "play": "online",
        "rated": True,
        "options": {"seeding": "random", "third_place": False},
        "status": "running",
        "entry_count": 23,
        "winner": None,
        "created_at": WHEN,
    },
}
