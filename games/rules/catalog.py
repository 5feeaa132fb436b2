"""Every game on offer. Adding one here is all that the service needs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.rules.errors import RulesError
from games.rules.interface import Rules
from games.rules.match_play import MatchPlay
from games.rules.tables.game import BACKGAMMON

MAX_LENGTH = 25
MAX_SEATS = 4

Board = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Variant:
    key: str
    name: str
    seats: tuple[int, ...]
    rules: Callable[[int], Rules[Any]]  # for a match of this length
    list_plays: Callable[[Board, Sequence[int]], Mapping[str, Board]]
    # Stored with each match. Raise it when an old log would replay differently.
    rules_version: int = 1
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            counts = " or ".join(map(str, self.seats))
            raise RulesError(f"{self.name} is played by {counts} players, not {count}")

    def check_options(self, chosen: Mapping[str, Any]) -> None:
        for name, value in chosen.items():
            if value not in self.options.get(name, ()):
                offered = dict(self.options) or "none"
                raise RulesError(
                    f"{self.name} has no option {name!a} = {value!a}; it has {offered}"
                )


STANDARD = Variant(
    key="backgammon",
    name="Backgammon",
    seats=(2,),
    rules=lambda length: MatchPlay(BACKGAMMON, length),
    list_plays=BACKGAMMON.list_plays,
)

VARIANTS = {variant.key: variant for variant in [STANDARD]}
