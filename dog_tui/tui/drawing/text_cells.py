"""Measures, cuts and wraps text by the cells that it fills on a terminal."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import get_character_cell_size

# Controls must never reach the terminal. Terminals disagree on the width of joined, varied and
# skin-toned emoji, so those fall apart into their plain parts. The non-joiner of Persian stays.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200d-\u200f\u2028-\u202e\u2066-\u2069\ufe00-\ufe0f"
    "\ud800-\udfff\U0001f3fb-\U0001f3ff]"
)


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNSAFE.sub("", text))


@lru_cache(maxsize=512)
def cells(text: str) -> tuple[str, ...]:
    """One string a cell. A wide character is followed by an empty one."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    found: list[str] = []
    for character in printable(text):
        size = get_character_cell_size(character)
        if size:
            found += [character, ""][:size]
        elif found:
            found[-1 if found[-1] else -2] += character
    return tuple(found)


def width(text: str) -> int:
    return len(cells(text))


def cut(text: str, most: int) -> str:
    """The text, or as much as fits with an ellipsis."""
    found = cells(text)
    if len(found) <= most:
        return text
    return "".join(found[: _boundary(found, most - 1)]).rstrip() + "…" if most > 0 else ""


def first_that_fits(most: int, *texts: str) -> str:
    """Or else the last."""
    return next((text for text in texts if width(text) <= most), texts[-1])


@lru_cache(maxsize=512)
def wrap(text: str, most: int) -> tuple[str, ...]:
    """Unlike `textwrap`, this counts wide characters twice."""
    rows, most = [], max(2, most)
    for paragraph in text.split("\n"):
        rest = cells(paragraph)
        while len(rest) > most:
            spaces = [index for index in range(1, most + 1) if rest[index] == " "]
            end = spaces[-1] if spaces else _boundary(rest, most)
            rows.append("".join(rest[:end]).rstrip())
            rest = cells("".join(rest[end:]).lstrip())
        rows.append("".join(rest))
    return tuple(rows)


def _boundary(found: tuple[str, ...], index: int) -> int:
    return index if found[index] else index - 1
