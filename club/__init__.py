"""The club itself: players, accounts, roles, errors and live announcements."""
