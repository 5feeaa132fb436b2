"""What the two kinds of import share: the report, recognising a file, and the record of it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError
from django.db.models import Q

from club.errors import AgainstTheRules, WrongMoment
from club.models import Club, Player
from club.services import audit
from club.transactions import changing_results
from ratings.files.reading import Reading
from ratings.files.table import Source
from ratings.models import Import, ImportKind, ImportStatus

_MOST_IN_DETAIL = 3


@dataclass(frozen=True)
class Order:
    """What a director sent."""

    by: Player
    source: Source
    file_name: str
    dry_run: bool = False
    again: bool = False
    reason: str = ""


@dataclass
class Plan:
    """A checked file, and the report on it."""

    kind: ImportKind
    order: Order
    reading: Reading
    to_import: int = 0
    new_players: list[str] = field(default_factory=list)
    earlier: Import | None = None  # the import that already brought this file in
    stored: Import | None = None

    def __post_init__(self) -> None:
        source = self.order.source
        digest = hashlib.sha256(source.content)
        digest.update((source.sheet or "").casefold().encode())
        self._content_digest = digest.hexdigest()
        self.recognise()

    @property
    def goes_ahead(self) -> bool:
        return not self.order.dry_run and self.earlier is None

    def recognise(self) -> None:
        """The bytes give a file away if it is read in another way, and the rows if saved anew."""
        if self.order.again:
            return
        same = Q(content_digest=self._content_digest) | Q(rows_digest=self.reading.fingerprint)
        standing = (ImportStatus.APPLYING, ImportStatus.APPLIED)
        self.earlier = Import.objects.filter(same, kind=self.kind, status__in=standing).last()
        if self.earlier:
            self.to_import, self.new_players = 0, []

    def require_no_problems(self) -> None:
        problems = self.reading.problems
        if not problems.count or not self.goes_ahead:
            return
        lines = [f"Row {problem.row}: {problem.message}" for problem in problems.listed]
        count = f"{problems.count:,} problems" if problems.count > 1 else "a problem"
        detail = f"Nothing was imported, as the file has {count}. "
        refusal = AgainstTheRules(
            "bad_rows",
            detail + " ".join(lines[:_MOST_IN_DETAIL]),
            problem_count=problems.count,
            problems=[problem._asdict() for problem in problems.listed],
        )
        refusal.errors = {"file": lines}
        raise refusal

    def record(self, status: ImportStatus, added_players: list[int], **more: Any) -> Import:
        self.stored = Import.objects.create(
            kind=self.kind,
            status=status,
            file_name=self.order.file_name,
            content_digest=self._content_digest,
            rows_digest=self.reading.fingerprint,
            imported=self.to_import,
            added_players=added_players,
            **more,
        )
        audit.record(
            self.order.by,
            f"import_{self.kind}",
            f"Imported a file of {self.kind}, as import {self.stored.pk}.",
            reason=self.order.reason,
            changes={
                "import": self.stored.pk,
                "file": self.order.file_name,
                "imported": self.to_import,
                "players_added": len(added_players),
            },
        )
        return self.stored


@contextmanager
def storing(plan: Plan) -> Iterator[Club]:
    """A file is checked under no lock, so the same one, or one of its names, may be in by now."""
    try:
        with changing_results() as club:
            plan.recognise()
            yield club
    except IntegrityError:
        raise players_changed() from None


def players_changed() -> WrongMoment:
    detail = "The club's players changed while the file was being checked. Send it again."
    return WrongMoment("players_changed", detail)
