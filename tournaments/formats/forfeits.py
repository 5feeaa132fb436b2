"""Who forfeits the prize and season points of their place, by not turning up."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Self

from tournaments.formats.bracket import FilledSlot
from tournaments.formats.ranking import Tiers, places_of, split_tiers


@dataclass(frozen=True)
class Forfeits:
    """The entries whose place wins nothing, because they did not turn up.

    One absentee is only the loser of that match, and keeps what they had won before it. Several
    would share a place that the match was to decide, so they get nothing for it.
    """

    jointly: set[int] = field(default_factory=set)  # missed their last match, as did an opponent
    never_came: set[int] = field(default_factory=set)

    @classmethod
    def among(cls, slots: Iterable[FilledSlot], gone: Collection[int]) -> Self:
        """Return the forfeits in these slots. Those `gone` never came if they had only byes."""
        jointly, missed, came = set[int](), set[int](), set[int]()
        for filled in slots:
            if gone:
                missed |= {entry for entry in filled.known if entry in gone}
            if absent := filled.absent:
                missed |= absent
                # At a larger table, those who left one after another have places of their own.
                sharing = Counter(map(filled.places.get, absent))
                jointly |= {entry for entry in absent if sharing[filled.places.get(entry)] > 1}
            if filled.is_match and filled.is_decided:
                present = set(filled.known) - filled.absent
                came |= present
                jointly -= present
        return cls(jointly, missed - came)

    def __contains__(self, entry: int) -> bool:
        return entry in self.jointly or entry in self.never_came

    def places(self, tiers: Tiers, still_in: Collection[int]) -> dict[int, int]:
        """Return each entry's place. No absentee is first, and first can be left empty.

        Joint absentees rank behind their tier, in the last of the places that they occupy.
        """
        behind = self.jointly.union(*map(self.never_came.intersection, tiers[:1]))
        behind.difference_update(still_in)
        tiers = split_tiers(tiers, lambda entry: entry not in behind)
        places = places_of(tiers)
        for tier in tiers:
            if tier[0] in behind:
                places |= dict.fromkeys(tier, max(2, places[tier[0]] + len(tier) - 1))
        return places


def missed_their_last_match(slots: Iterable[FilledSlot]) -> set[int]:
    """Return the entries that did not turn up for the latest match that they had."""
    missed: set[int] = set()
    for filled in slots:
        if filled.is_match and filled.is_decided:
            missed.difference_update(filled.known)
        missed |= filled.absent
    return missed
