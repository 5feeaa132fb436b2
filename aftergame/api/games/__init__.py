"""Matches, dice and variants."""
