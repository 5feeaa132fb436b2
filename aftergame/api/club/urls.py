from aftergame.api.club import accounts, audit, history, players, settings, tokens

ROUTES = {
    "auth/sign-up/": accounts.SignUp,
    "auth/sign-in/": accounts.SignIn,
    "auth/sign-out/": accounts.SignOut,
    "invitations/": accounts.Invitations,
    "invitations/<int:invitation_id>/": accounts.OneInvitation,
    "club/": settings.TheClub,
    "me/": players.Me,
    "me/password/": accounts.MyPassword,
    "players/": players.Players,
    "players/<int:player_id>/": players.OnePlayer,
    "players/<int:player_id>/tokens/": tokens.Tokens,
    "players/<int:player_id>/tokens/<int:token_id>/": tokens.OneToken,
    "players/<int:player_id>/matches/": history.History,
    "audit/": audit.AuditLog,
}
