import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tournaments.formats.bracket import (
    DrawLine,
    FilledSlot,
    Gap,
    LoserOf,
    Slot,
    Source,
    WinnerOf,
)

MAIN = "main"
THIRD_PLACE = "third_place"


@dataclass(frozen=True)
class Standing:
    entry: int
    place: int
    wins: int
    losses: int
    still_in: bool


def make_draw(seeds: Sequence[int]) -> list[int | None]:
    """Top seeds meet last and take the byes, which spreads those evenly over the sheet."""
    ranks = [0]
    while len(ranks) < len(seeds):
        last = 2 * len(ranks) - 1
        ranks = [line for rank in ranks for line in (rank, last - rank)]
    return [seeds[rank] if rank < len(seeds) else None for rank in ranks]


def slots(lines: int, third_place: bool) -> list[Slot]:
    rounds: list[list[Slot]] = []
    sources: list[Source] = [DrawLine(number) for number in range(lines)]
    while len(sources) > 1:
        pairs = enumerate(zip(sources[::2], sources[1::2], strict=True), start=1)
        rounds.append([Slot(MAIN, len(rounds) + 1, position, pair) for position, pair in pairs])
        sources = [WinnerOf(slot.key) for slot in rounds[-1]]
    if third_place and len(rounds) > 1:
        top, bottom = rounds[-2]
        rounds.append([Slot(THIRD_PLACE, len(rounds), 1, (LoserOf(top.key), LoserOf(bottom.key)))])
    return [slot for same_round in rounds for slot in same_round]


def standings(
    entries: Sequence[int], bracket: Sequence[FilledSlot], withdrawn: Collection[int]
) -> list[Standing]:
    """Those who went out in the same round share a place, and so do those still in."""
    decided = [filled for filled in bracket if not isinstance(filled.loser, Gap)]
    wins = Counter(filled.winner for filled in decided)
    losses = Counter(filled.loser for filled in decided)
    progress = _progress(entries, bracket, withdrawn)
    ranked = sorted(entries, key=lambda entry: (-progress[entry], -wins[entry]))
    places: dict[float, int] = {}
    for place, entry in enumerate(ranked, start=1):
        places.setdefault(progress[entry], place)
    return [
        Standing(
            entry, places[progress[entry]], wins[entry], losses[entry], progress[entry] == math.inf
        )
        for entry in ranked
    ]


def _progress(
    entries: Sequence[int], bracket: Sequence[FilledSlot], withdrawn: Collection[int]
) -> dict[int, float]:
    """The round in which each entry went out; infinite for those who have not."""
    progress = dict.fromkeys(entries, math.inf)
    for filled in bracket:
        for entry in filter(None, filled.entries):
            if filled.slot.bracket == THIRD_PLACE:
                progress[entry] += 0.5 if entry == filled.winner else 0
            elif entry == filled.loser or (entry in withdrawn and entry != filled.winner):
                progress[entry] = filled.slot.round
    return progress
