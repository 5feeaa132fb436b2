"""Read a large file in a child process.

Seconds of Python in the web process would slow every move in play. A child can also be stopped
when a file takes too long.
"""

import gc
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ratings.files.errors import FileTooLarge, UnreadableFile
from ratings.files.sheets import is_zipped
from ratings.files.table import Source

TIME_LIMIT_SECONDS = 180
_QUICK_BYTES = 32 * 1024  # read sooner than a process starts
_PACKAGES_ROOT = Path(__file__).resolve().parents[2]

T = TypeVar("T")


def read_apart(read: Callable[..., T], source: Source, *arguments: Any) -> T:
    # A workbook's size says little, as it is compressed.
    if len(source.content) <= _QUICK_BYTES and not is_zipped(source.content):
        return read(source, *arguments)
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__],
            cwd=_PACKAGES_ROOT,
            input=pickle.dumps((read, (source, *arguments))),
            stdout=subprocess.PIPE,
            timeout=TIME_LIMIT_SECONDS,
            start_new_session=True,  # Ctrl-C is for the parent, which answers before it stops
        )
    except subprocess.TimeoutExpired:
        detail = f"The file took over {TIME_LIMIT_SECONDS} seconds to read. Split it."
        raise FileTooLarge(detail) from None
    if child.returncode:
        raise UnreadableFile("Reading the file failed, perhaps for lack of memory. Split it.")
    outcome: T | UnreadableFile = pickle.loads(child.stdout)
    if isinstance(outcome, UnreadableFile):
        raise outcome
    return outcome


def _answer_parent() -> None:
    gc.set_threshold(100_000)  # nearly all that it makes is kept, so collecting often is wasted
    read, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = read(*arguments)
    except UnreadableFile as error:
        outcome = error
    with suppress(BrokenPipeError), sys.stdout.buffer as parent:
        pickle.dump(outcome, parent)


if __name__ == "__main__":
    _answer_parent()
