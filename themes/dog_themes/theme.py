"""One theme: a colour for each meaning in the game."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from rich.color import Color, ColorParseError

from dog_themes.toml_file import TomlProblem

FORMAT_VERSION = 1
KEYS = {
    "table": ("background", "text", "faint", "line", "accent", "warning"),
    "board": ("track", "preview", "catch"),
    "cards": ("face", "ink", "special"),
    "story": ("chapter", "homecoming", "chat", "coach"),
    "seats": ("first_pair", "second_pair", "third_pair"),
}


class Theme(NamedTuple):
    # By key; a pair's two colours are `first_pair.0` and `first_pair.1`.
    colours: dict[str, Color]


def read_theme(path: Path, tables: dict[str, Any], base: Theme | None) -> Theme:
    """The theme in a file's tables. What it leaves out comes from `base`."""
    version = tables.get("version", FORMAT_VERSION)
    if version not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise TomlProblem(path, f"version {version!r} is not {FORMAT_VERSION}; upgrade dog-tui")
    colours = dict(base.colours) if base else {}
    for section, table in tables.items():
        if section in ("version", "extends"):
            continue
        if section not in KEYS or not isinstance(table, dict):
            raise TomlProblem(path, f"{section!r} is not a section; those are {', '.join(KEYS)}")
        for key, value in table.items():
            if key not in KEYS[section]:
                known = ", ".join(KEYS[section])
                raise TomlProblem(path, f"[{section}] has no key {key!r}; it has {known}")
            if section != "seats":
                colours[key] = _colour(path, key, value)
            elif isinstance(value, list) and len(value) == 2:
                colours |= {f"{key}.{half}": _colour(path, key, value[half]) for half in (0, 1)}
            else:
                raise TomlProblem(path, f"{key} must be a list of two colours")
    return Theme(colours)


def _colour(path: Path, key: str, value: object) -> Color:
    text = str(value).strip().lower().replace(" ", "_")
    if digits := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text):
        text = "#" + (digits[1] or "".join(digit * 2 for digit in digits[2]))
    try:
        return Color.parse(text)
    except ColorParseError:
        cause = f'{key} = {value!r} is not a colour such as "#ffd700" or "yellow"'
        raise TomlProblem(path, cause) from None
