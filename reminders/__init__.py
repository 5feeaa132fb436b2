"""Optional email that tells players of a turn, a pairing, an agreed time or a deadline."""
