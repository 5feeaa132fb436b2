from typing import Any

from aftergame.api.core.cast import ANA

_DAY = "2026-03-05"
_RATING = {
    "rank": 1,
    "pool": "club",
    "rating": 1522.137073,
    "experience": 5,
    "peak": 1522.137073,
    "peak_on": _DAY,
    "last_played": _DAY,
    "provisional": True,
    "inactive": False,
}

REQUESTS: dict[str, dict[str, Any]] = {}

RESPONSES: dict[str, dict[str, Any]] = {
    "Rating": ANA | _RATING,
    "RatingChange": {
        "match": 12,
        "pool": "club",
        "played_on": _DAY,
        "opponent": 7,
        "opponent_name": "Ben",
        "won": True,
        "length": 5,
        "before": 1500.0,
        "after": 1522.137073,
        "change": 22.137073,
        "experience": 5,
    },
}
