"""Ratings, kept as a replay of results in the order played."""
