from aftergame.api.tournaments import tournaments

ROUTES = {
    "tournaments/": tournaments.Tournaments,
    "tournaments/<int:tournament_id>/": tournaments.OneTournament,
    "tournaments/<int:tournament_id>/entries/": tournaments.Entries,
    "tournaments/<int:tournament_id>/entries/<int:entry_id>/": tournaments.OneEntry,
    "tournaments/<int:tournament_id>/entries/<int:entry_id>/reinstate/": tournaments.Reinstate,
    "tournaments/<int:tournament_id>/start/": tournaments.Start,
    "tournaments/<int:tournament_id>/bracket/": tournaments.Bracket,
    "tournaments/<int:tournament_id>/standings/": tournaments.Standings,
}
