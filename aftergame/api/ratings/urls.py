from aftergame.api.ratings import lists

ROUTES = {
    "players/<int:player_id>/ratings/": lists.RatingHistory,
    "ratings/": lists.RatingList,
}
