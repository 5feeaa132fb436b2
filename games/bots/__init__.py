"""House bots. They decide from a `Situation`, which holds only what a player is shown."""
