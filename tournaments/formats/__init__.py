"""Pairing and bracket logic on plain values. An entry is just its id."""
