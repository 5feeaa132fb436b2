"""What came of reading a file."""

import hashlib
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ratings.files.dates import DateOrder
from ratings.files.errors import BadValue
from ratings.files.findings import Findings
from ratings.files.table import Record
from ratings.files.values import is_blank

RowT = TypeVar("RowT")
T = TypeVar("T")


@dataclass
class Reading(Generic[RowT]):
    """A row with a problem is kept, with a stand-in for the value, so that its names are seen."""

    columns: dict[str, str]
    rows: list[RowT] = field(default_factory=list)
    problems: Findings = field(default_factory=Findings)
    warnings: Findings = field(default_factory=Findings)
    date_order: DateOrder | None = None
    fingerprint: str = ""

    def required(self, record: Record, column: str, read: Callable[[str], T], stand_in: T) -> T:
        number, cells = record
        if not cells[column]:
            self.problems.add(number, column, "missing", f"The {column} is missing.")
            return stand_in
        return self._value(record, column, read, stand_in)

    def optional(self, record: Record, column: str, read: Callable[[str], T], default: T) -> T:
        text = record[1].get(column)
        return default if not text or is_blank(text) else self._value(record, column, read, default)

    def _value(self, record: Record, column: str, read: Callable[[str], T], stand_in: T) -> T:
        number, cells = record
        try:
            return read(cells[column])
        except BadValue as error:
            self.problems.add(number, column, "bad_value", str(error))
            return stand_in


def fingerprint(rows: Iterable[Iterable[object]]) -> str:
    """Equal for the same rows, however they were saved, sorted or capitalised."""
    lines = (unicodedata.normalize("NFKC", "\t".join(map(str, row))).casefold() for row in rows)
    return hashlib.sha256("\n".join(sorted(lines)).encode(errors="replace")).hexdigest()
