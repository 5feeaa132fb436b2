"""Play the rest of a tournament many times over, from ratings. Pure, like the formats."""
