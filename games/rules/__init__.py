"""The rules of play: immutable states, with no clock, randomness or I/O."""
