"""Backgammon positions as the short IDs that other programs read and write."""
