"""What a worker's child process does with uploaded files."""

from typing import Any, NamedTuple

from games.records.reading import Reading, read_record


class Judgement(NamedTuple):
    report: dict[str, Any]
    fingerprint: str = ""
    moves: int = 0

    @classmethod
    def of(cls, reading: Reading) -> "Judgement":
        report, match = reading.report.as_json(), reading.match
        if match is None:
            return cls(report)
        return cls(report, match.fingerprint(), sum(len(game.moves) for game in match.games))


def judge_all(contents: list[bytes]) -> list[Judgement]:
    return [Judgement.of(read_record(content)) for content in contents]
