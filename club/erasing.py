"""Take a person's names out of what people have typed."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

_BETWEEN_WORDS = r"[\s_.,-]*"  # as in "Ana Lee", "ana_lee.csv" and "AnaLee"
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W_])", r"(?![^\W_])"
_SETTING = re.compile(r"[a-z_]+")
_NAME_KEYS = ("name", "former_name")


class Eraser:
    """Replaces whole words, in any case. `spared` are other people's names, which may hold one."""

    def __init__(self, names: Collection[str], stand_in: str, spared: Iterable[str] = ()) -> None:
        self._stand_in = stand_in
        erased = _any_of(names)
        longer = [name for name in spared if _holds_and_more(erased, name)]
        self._pattern = re.compile(f"(?P<spared>{_any_of(longer)})|{erased}", re.IGNORECASE)

    def in_text(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        erased = self._pattern.sub(lambda found: found["spared"] or self._stand_in, composed)
        return text if erased == composed else erased

    def in_json(self, value: Any, key: str = "") -> Any:
        """The role "director" stays as it is when the person was called Director."""
        if isinstance(value, dict):
            return {name: self.in_json(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self.in_json(item, key) for item in value]
        if isinstance(value, str) and (key in _NAME_KEYS or not _SETTING.fullmatch(value)):
            return self.in_text(value)
        return value


def parts_of(names: Iterable[str]) -> set[str]:
    """First names and surnames, but not initials or numbers."""
    return {part for name in names for part in re.findall(r"[^\W\d_]{2,}", name)}


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    spellings = [_BETWEEN_WORDS.join(map(re.escape, name.split())) for name in longest_first]
    nothing = "(?!)"
    return f"{_NO_LETTER_BEFORE}(?:{'|'.join(spellings) or nothing}){_NO_LETTER_AFTER}"


def _holds_and_more(pattern: str, name: str) -> bool:
    found = re.search(pattern, name, re.IGNORECASE)
    return found is not None and found[0] != name
