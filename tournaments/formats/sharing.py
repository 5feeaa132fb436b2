"""Share out what places earn: prize money, or a season's points."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

from tournaments.formats.records import split


def earned(places: Mapping[int, int], worth: Mapping[int, Fraction]) -> dict[int, Fraction]:
    """Only the order of `places` counts. Those tied share the places that they occupy."""
    shares: dict[int, Fraction] = {}
    for tied in split([list(places)], lambda entry: -places[entry]):
        occupied = range(len(shares) + 1, len(shares) + len(tied) + 1)
        total = sum((worth.get(place, Fraction()) for place in occupied), Fraction())
        shares |= dict.fromkeys(tied, total / len(tied))
    return shares


def in_whole_cents(
    total: int, shares: Mapping[int, Fraction], lot: Sequence[int]
) -> dict[int, int]:
    """It adds up exactly: odd cents go to the largest remainders, and among equals by lot."""
    all_shares = sum(shares.values())
    if not all_shares:
        return {}
    exact = {entry: total * shares[entry] / all_shares for entry in lot if shares.get(entry)}
    cents = {entry: floor(amount) for entry, amount in exact.items()}
    by_remainder = sorted(exact, key=lambda entry: cents[entry] - exact[entry])
    for entry in by_remainder[: total - sum(cents.values())]:
        cents[entry] += 1
    return cents
