from aftergame.api.games import dice, matches, variants

ROUTES = {
    "matches/": matches.Matches,
    "matches/<int:match_id>/": matches.OneMatch,
    "matches/<int:match_id>/accept/": matches.Accept,
    "matches/<int:match_id>/decline/": matches.Decline,
    "matches/<int:match_id>/actions/": matches.Actions,
    "matches/<int:match_id>/events/": matches.Events,
    "matches/<int:match_id>/result/": matches.Result,
    "matches/<int:match_id>/void/": matches.Void,
    "matches/<int:match_id>/dice/": dice.Dice,
    "positions/moves/": variants.LegalMoves,
    "variants/": variants.Variants,
}
