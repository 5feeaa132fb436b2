"""Players, accounts and the club's settings."""
