"""What is wrong with a file, or doubtful, row by row."""

from collections import Counter
from typing import NamedTuple

MOST_LISTED = 1000
MOST_ALIKE = 10  # or one misspelt regular would crowd out every other problem


class Finding(NamedTuple):
    row: int
    column: str | None
    code: str
    message: str


class Findings:
    """Counts them all, and keeps a bounded number."""

    def __init__(self) -> None:
        self.count = 0
        self._kept: list[Finding] = []
        self._alike: Counter[str] = Counter()

    def add(self, row: int, column: str | None, code: str, message: str) -> None:
        self.count += 1
        if len(self._kept) < MOST_LISTED and self._alike[message] < MOST_ALIKE:
            self._alike[message] += 1
            self._kept.append(Finding(row, column, code, message))

    @property
    def listed(self) -> list[Finding]:
        return sorted(self._kept, key=lambda finding: finding.row)
