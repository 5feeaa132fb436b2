"""A tournament as it stands: loaded once, then worked out by the pure format."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import F

from club.models import Player
from tournaments.formats import knockout
from tournaments.formats.bracket import FilledSlot, Outcome, fill
from tournaments.models import Entry, Pairing, Tournament


@dataclass(frozen=True)
class Sheet:
    tournament: Tournament
    entries: dict[int, Entry]
    pairings: dict[str, Pairing]  # by slot
    winners: dict[str, int]  # player ids, by slot

    @classmethod
    def load(cls, tournament: Tournament) -> "Sheet":
        entries = tournament.entries.select_related("player").order_by("id")
        current = tournament.pairings.filter(replaced=False).annotate(won_by=F("match__winner"))
        return cls(
            tournament,
            entries={entry.pk: entry for entry in entries},
            pairings={pairing.slot: pairing for pairing in current},
            winners={pairing.slot: pairing.won_by for pairing in current if pairing.won_by},
        )

    @cached_property
    def withdrawn(self) -> set[int]:
        return {entry.pk for entry in self.entries.values() if entry.withdrawn}

    @cached_property
    def bracket(self) -> list[FilledSlot]:
        draw, options = self.tournament.draw, self.tournament.options
        outcomes = {slot: self._outcome(slot) for slot in self.winners}
        return fill(
            knockout.slots(len(draw), options["third_place"]), draw, outcomes, self.withdrawn
        )

    @cached_property
    def standings(self) -> list[knockout.Standing]:
        return knockout.standings(list(self.entries), self.bracket, self.withdrawn)

    def players_in(self, filled: FilledSlot) -> list[Player | None]:
        return [self.entries[entry].player if entry else None for entry in filled.entries]

    def _outcome(self, slot: str) -> Outcome:
        sides = tuple(self.pairings[slot].entries)
        winner = next(
            entry for entry in sides if self.entries[entry].player_id == self.winners[slot]
        )
        return Outcome(sides, winner)
