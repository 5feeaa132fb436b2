"""Tournaments: entries, draws, brackets and standings."""
