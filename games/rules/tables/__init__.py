"""Tables games. Each side counts its own points, from the far end down to 1."""
