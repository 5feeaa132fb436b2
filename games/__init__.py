"""Matches: their rules, dice, bots and logs."""
