from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"
    CHAMPION = "champion"


@dataclass(frozen=True)
class Situation:
    """A bot's decision: its level and seat, and the public fields of its match."""

    level: Level
    seat: int
    variant: str
    length: int
    score: tuple[int, ...]
    view: dict[str, Any]
    actions: tuple[str, ...]
