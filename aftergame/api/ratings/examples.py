from typing import Any

from aftergame.api.core.cast import ANA

_RATING = {"pool": "club", "rating": 1522.137073, "experience": 5}

REQUESTS: dict[str, dict[str, Any]] = {}

RESPONSES: dict[str, dict[str, Any]] = {
    "Rating": ANA | _RATING,
    "RatingChange": {
        "match": 12,
        "pool": "club",
        "played_on": "2026-03-05",
        "before": 1500.0,
        "after": 1522.137073,
        "experience": 5,
    },
}
