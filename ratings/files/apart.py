"""Read a large file in a child process."""

from collections.abc import Callable
from typing import Any, TypeVar

from games.apart import ChildFailed, ChildTooSlow, call_apart
from ratings.files.errors import FileTooLarge, UnreadableFile
from ratings.files.sheets import is_zipped
from ratings.files.table import Source

TIME_LIMIT_SECONDS = 180
_QUICK_BYTES = 32 * 1024  # read sooner than a process starts

T = TypeVar("T")


def read_apart(read: Callable[..., T], source: Source, *arguments: Any) -> T:
    # A workbook's size says little, as it is compressed.
    if len(source.content) <= _QUICK_BYTES and not is_zipped(source.content):
        return read(source, *arguments)
    try:
        outcome = call_apart(TIME_LIMIT_SECONDS, _outcome_of, read, source, *arguments)
    except ChildTooSlow:
        detail = f"The file took over {TIME_LIMIT_SECONDS} seconds to read. Split it."
        raise FileTooLarge(detail) from None
    except ChildFailed:
        detail = "Reading the file failed, perhaps for lack of memory. Split it."
        raise UnreadableFile(detail) from None
    if isinstance(outcome, UnreadableFile):
        raise outcome
    result: T = outcome
    return result


def _outcome_of(read: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return read(*arguments)
    except UnreadableFile as error:
        return error
