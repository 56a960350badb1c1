"""Reads TOML as people really save it: with a BOM, as UTF-16, with CRLF, in any letter case."""

import re
import tomllib
from pathlib import Path
from typing import Any

from dog_net.text import text_of_file

_MOST_BYTES = 128 * 1024
_MOST_DOTS = 200  # In a line. The time to read a dotted key grows with the square of its parts.
_SWITCH = re.compile(r"^([ \t]*[\w.-]+[ \t]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)


class TomlProblem(Exception):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


def read_text(path: Path) -> str:
    """The file's text, with plain line ends and `True` and `False` as TOML spells them."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise TomlProblem(path, error.strerror or str(error)) from error
    if len(data) > _MOST_BYTES:
        raise TomlProblem(path, f"the file is larger than {_MOST_BYTES // 1024} KB")
    try:
        text = text_of_file(data)
    except UnicodeError as error:
        raise TomlProblem(path, str(error)) from error
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS:
            raise TomlProblem(path, f"line {number} has more than {_MOST_DOTS} dots")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _SWITCH.sub(lambda found: found[1] + found[2].lower(), text)


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables, with every key in lower case."""
    try:
        tables = tomllib.loads(read_text(path))
        repr(tables)  # A hexadecimal number can be read that is too long to quote in a message.
        return _lower_keys(path, tables)
    except tomllib.TOMLDecodeError as error:
        raise TomlProblem(path, str(error)) from error
    except ValueError as error:
        raise TomlProblem(path, "a number has too many digits") from error
    except RecursionError as error:
        raise TomlProblem(path, "the values are nested too deeply") from error


def _lower_keys(path: Path, table: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise TomlProblem(path, f"{key!r} is set twice")
        lowered[key.lower()] = _lower_keys(path, value) if isinstance(value, dict) else value
    return lowered
