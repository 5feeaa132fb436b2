"""What a worker's child process does with uploaded files."""

import os
from typing import Any, NamedTuple

from games.records.reading import Reading, read_record

_NICENESS = 10


class Judgement(NamedTuple):
    report: dict[str, Any]
    fingerprint: str

    @classmethod
    def of(cls, reading: Reading) -> "Judgement":
        return cls(reading.report.as_json(), reading.match.fingerprint() if reading.match else "")


def judge_all(contents: list[bytes]) -> list[Judgement]:
    os.nice(_NICENESS)  # on a small machine, bots and moves come first
    return [Judgement.of(read_record(content)) for content in contents]
