import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from aftergame.management.base import ClubCommand
from games.apart import collect_garbage_seldom
from games.records.bundles import NamedFile, Unpacker
from games.records.limits import MAX_UPLOAD_BYTES, MIB
from games.records.problems import TooLarge, Unreadable, printable
from games.records.reading import Report, Verdict, read_record, unreadable

_ERASE_LINE = "\r\x1b[K"


class Command(ClubCommand):
    help = "Check match records by replaying them. Needs no server. Exits 0 only if all are valid."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help=".mat, .txt, .sgf, .xg, a JSON log or a zip of them; - for standard input",
        )
        parser.add_argument("--json", action="store_true", help="print one report a line")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        collect_garbage_seldom()
        verdicts: Counter[Verdict] = Counter()
        shows_progress = len(files) > 1 and sys.stderr.isatty()
        for done, path in enumerate(files):
            if shows_progress:
                print(f"Checking {done + 1} of {len(files)}", end="", file=sys.stderr, flush=True)
            for name, report in _reports(path):
                if shows_progress:
                    print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
                verdicts[report.status] += 1
                if options["json"]:
                    self._print(json.dumps({"file": name, **report.as_json()}))
                else:
                    counter = f" [{done + 1}/{len(files)}]" if len(files) > 1 else ""
                    self._print("\n".join(_in_words(printable(name), report)) + counter)
        if verdicts.total() > 1 and not options["json"]:
            counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict)
            self._print(f"{verdicts.total()} records: {counts}")
        if verdicts.keys() != {Verdict.VALID}:
            sys.exit(1)

    def _print(self, text: str) -> None:
        encoding = sys.stdout.encoding  # a name need not fit the terminal's
        self.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
        self.stdout.flush()


def _reports(path: str) -> Iterator[tuple[str, Report]]:
    try:
        files = list(Unpacker().files_in(NamedFile(path, _content_of(path))))
    except Unreadable as error:
        yield path, unreadable(error).report
        return
    for name, content in files:
        yield name, read_record(content).report


def _content_of(path: str) -> bytes:
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as source:
            content = source.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise Unreadable("cannot_open", f"It cannot be opened: {error.strerror}.") from None
    if len(content) > MAX_UPLOAD_BYTES:
        raise TooLarge(f"Even a zip has at most {MAX_UPLOAD_BYTES // MIB} MiB.")
    return content


def _in_words(name: str, report: Report) -> Iterator[str]:
    for severity, game, line, code, message in report.problems:
        place = f"{name}:{line}" if line else name
        yield f"{place}: {severity}: {f'game {game}: ' if game else ''}{message} [{code}]"
    if report.players is None or report.score is None:
        yield f"{name}: {report.status}"
        return
    score = "-".join(map(str, report.score))
    stake = f"to {report.length}" if report.length else "for money"
    games = f"{report.games} game{'s' * (report.games != 1)}"
    yield f"{name}: {report.status}: {' v '.join(report.players)}, {score} {stake}, {games}"
