"""Answers that are CSV files, written so that a spreadsheet opens them safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiResponse

from aftergame.api.core.downloads import download, download_answer

_MEDIA_TYPE = "text/csv"
# Where lists are written with semicolons, a spreadsheet starts a new cell after each.
_FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[=+\-@\t\r])")


def csv_file(name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """Give numbers as numbers: only text is kept from being taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in rows)
    # Without the byte order mark, Excel reads the file in the machine's own code page.
    content = text.getvalue().encode("utf-8-sig")
    return download(name, content, _MEDIA_TYPE)


def csv_answer(columns: Sequence[str], example_row: str) -> OpenApiResponse:
    """What a route that answers with `csv_file` declares as its `returns`."""
    example = f"{','.join(columns)}\r\n{example_row}\r\n"
    return download_answer("A CSV file, in UTF-8 with a byte order mark.", _MEDIA_TYPE, example)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return _FORMULA_START.sub("'", value)
    return value
