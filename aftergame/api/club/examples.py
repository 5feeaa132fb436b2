from typing import Any

from aftergame.api.core.cast import WHEN

_PASSWORD = "four blots in a row"
_INVITATION_CODE = "agi_example-invitation"
_RATING = {"pool": "club", "rating": 1522.137073, "experience": 5}
_INVITATION = {"id": 1, "player": None, "role": "player", "expires_at": WHEN}

REQUESTS: dict[str, dict[str, Any]] = {
    "Application": {"name": "Ana", "password": _PASSWORD, "invitation": _INVITATION_CODE},
    "ClubChanges": {"name": "Thursday Backgammon", "sign_up": "open"},
    "Credentials": {"name": "Ana", "password": _PASSWORD},
    "NewInvitation": {"role": "player"},
    "NewPlayer": {"name": "Ana", "rating": 1620, "experience": 450},
    "NewToken": {"name": "Ana's laptop"},
    "PasswordChange": {"password": "a full prime at last", "current_password": _PASSWORD},
    "PlayerChanges": {"name": "Ana M.", "role": "director"},
}

RESPONSES: dict[str, dict[str, Any]] = {
    "AuditEntry": {
        "id": 31,
        "at": WHEN,
        "by": 1,
        "by_name": "Director",
        "action": "enter_result",
        "summary": "Corrected match 12: Ana beat Ben.",
        "changes": {"winner": 3},
        "reason": "Tapped the wrong name",
        "players": [3, 7],
        "tournament": 4,
        "match": 12,
    },
    "Club": {
        "name": "Thursday Backgammon",
        "private": False,
        "sign_up": "invitation",
        "rating_start": 1500.0,
        "rating_ramp": True,
    },
    "Health": {"status": "ok"},
    "Invitation": _INVITATION,
    "IssuedInvitation": _INVITATION | {"invitation": _INVITATION_CODE},
    "IssuedToken": {"id": 8, "player": 3, "token": "ag_example-token"},
    "Player": {
        "id": 3,
        "name": "Ana",
        "bot": None,
        "role": "player",
        "rating": 1522.137073,
        "experience": 5,
        "pools": [_RATING],
    },
    "Token": {"id": 8, "name": "Ana's laptop", "from_sign_in": False, "created_at": WHEN},
}
