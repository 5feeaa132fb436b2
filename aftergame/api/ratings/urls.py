from aftergame.api.ratings import imports, lists

ROUTES = {
    "imports/": imports.Imports,
    "imports/<int:import_id>/take-back/": imports.TakeBackImport,
    "players/import/": imports.RosterImport,
    "players/<int:player_id>/ratings/": lists.RatingHistory,
    "ratings/": lists.RatingList,
    "results/import/": imports.ResultsImport,
}
