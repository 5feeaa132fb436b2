"""The schema's examples, by the name of their shape. A test holds each to that shape."""

import json
from typing import Any

_WHEN = "2026-03-05T19:30:00Z"
_SET_UP = [0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0]
_LOVERS_LEAP = [0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]
_OPTIONS = {"cube": "double", "scoring": "modern"}
_PASSWORD = "four blots in a row"
_INVITATION_CODE = "agi_example-invitation"

REQUESTS: dict[str, dict[str, Any]] = {
    "Action": {"version": 1, "action": "24/13"},
    "Application": {"name": "Ana", "password": _PASSWORD, "invitation": _INVITATION_CODE},
    "ClubChanges": {"name": "Thursday Backgammon", "sign_up": "open"},
    "Confirmation": {"confirm": True},
    "Credentials": {"name": "Ana", "password": _PASSWORD},
    "EnteredResult": {"winner": 3, "score": [5, 2]},
    "NewEntry": {"player": 3},
    "NewInvitation": {"role": "player"},
    "NewMatch": {"players": [3, 7], "length": 5},
    "NewPlayer": {"name": "Ana", "rating": 1620, "experience": 450},
    "NewSeed": {"seed": "any text that the server could not guess"},
    "NewToken": {"name": "Ana's laptop"},
    "NewTournament": {"name": "March Cup", "format": "knockout", "length": 5, "play": "online"},
    "PasswordChange": {"password": "a full prime at last", "current_password": _PASSWORD},
    "PlayerChanges": {"name": "Ana M.", "role": "director"},
    "TournamentChanges": {"length": 7, "options": {"third_place": True}},
    "Position": {"board": [_SET_UP, _SET_UP], "dice": [6, 5]},
}

_ANA = {"player": 3, "name": "Ana"}
_RATING = {"pool": "club", "rating": 1522.137073, "experience": 5}
_INVITATION = {"id": 1, "player": None, "role": "player", "expires_at": _WHEN}
_EVENT = {
    "version": 1,
    "kind": "chance",
    "player": None,
    "seat": None,
    "action": "opening 6-5",
    "at": _WHEN,
}
_MATCH_SUMMARY = {
    "id": 12,
    "variant": "backgammon",
    "options": _OPTIONS,
    "length": 5,
    "play": "online",
    "rated": True,
    "status": "playing",
    "tournament": None,
    "round": None,
    "created_by": 3,
    "players": [3, 7],
    "names": ["Ana", "Sage"],
    "score": [0, 0],
    "winner": None,
    "places": None,
    "ending": None,
    "played_on": None,
    "version": 1,
    "to_act": 3,
}
_MATCH = _MATCH_SUMMARY | {
    "view": {
        "game": 1,
        "crawford": False,
        "cube": {"value": 1, "owner": None},
        "offer": None,
        "last_game": None,
        "turn": 0,
        "dice": [6, 5],
        "board": [_SET_UP, _SET_UP],
        "pips": [167, 167],
    },
    "actions": ["24/13", "24/18 13/8", "24/18 8/3", "13/7 13/8", "13/7 8/3", "13/2", "8/2 8/3"],
}

RESPONSES: dict[str, dict[str, Any]] = {
    "Club": {
        "name": "Thursday Backgammon",
        "private": False,
        "sign_up": "invitation",
        "rating_start": 1500.0,
        "rating_ramp": True,
    },
    "DiceRecord": {
        "match": 12,
        "version": 2,
        "method": "hmac-sha256-v1",
        "variant": "backgammon",
        "rules_version": 1,
        "options": _OPTIONS,
        "length": 5,
        "commitment": "5f" * 32,
        "server_seed": None,
        "player_seeds": [{"version": 2, "player": 3, "seed": None}],
        "events": None,
    },
    "Entry": {"id": 21, **_ANA, "withdrawn": False},
    "Event": _EVENT,
    "Health": {"status": "ok"},
    "Invitation": _INVITATION,
    "IssuedInvitation": _INVITATION | {"invitation": _INVITATION_CODE},
    "IssuedToken": {"id": 8, "player": 3, "token": "ag_example-token"},
    "LegalPlays": {"plays": [{"play": "24/13", "board": [_LOVERS_LEAP, _SET_UP]}]},
    "Match": _MATCH,
    "MatchSummary": _MATCH_SUMMARY,
    "Player": {
        "id": 3,
        "name": "Ana",
        "bot": None,
        "role": "player",
        "rating": 1522.137073,
        "experience": 5,
        "pools": [_RATING],
    },
    "Rating": _ANA | _RATING,
    "RatingChange": {
        "match": 12,
        "pool": "club",
        "played_on": "2026-03-05",
        "before": 1500.0,
        "after": 1522.137073,
        "experience": 5,
    },
    "Slot": {
        "bracket": "main",
        "round": 1,
        "position": 1,
        "sides": [_ANA | {"bye": False}, {"player": None, "name": None, "bye": True}],
        "match": None,
        "winner": 3,
    },
    "Standing": {"place": 1, **_ANA, "wins": 3, "losses": 0, "still_in": True, "withdrawn": False},
    "Token": {"id": 8, "name": "Ana's laptop", "from_sign_in": False, "created_at": _WHEN},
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
        "created_at": _WHEN,
    },
    "Variant": {
        "key": "backgammon",
        "name": "Backgammon",
        "seats": [2],
        "options": {"cube": ["double"], "scoring": ["modern"]},
    },
}

STREAM = f"event: match\nid: 1\ndata: {json.dumps(_MATCH | {'events': [_EVENT]})}\n\n"
