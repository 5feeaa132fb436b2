"""SGF's letters: a to x are White's points 1 to 24 and Black's 24 to 1, y the bar, z off."""

_LETTERS = ("zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay")  # by seat and point


def point_of(letter: str, seat: int) -> int:
    return _LETTERS[seat].index(letter)


def letter_of(point: int, seat: int) -> str:
    return _LETTERS[seat][point]
