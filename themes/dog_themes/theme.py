"""One theme: a colour for each meaning in the game."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rich.color import Color, ColorParseError

FORMAT_VERSION = 1
BUILT_IN = ("dark", "light", "contrast", "phosphor")
DEFAULT = BUILT_IN[0]
KEYS = {
    "table": ("background", "text", "faint", "line", "accent", "warning"),
    "board": ("felt", "wood", "lane", "track", "preview", "catch", "tint"),
    "cards": ("face", "ink", "special"),
    "story": ("chapter", "homecoming", "chat", "coach"),
    "seats": ("first_pair", "second_pair", "third_pair"),
}
SEAT_KEYS = tuple(f"{pair}.{half}" for pair in KEYS["seats"] for half in (0, 1))
_IN_256 = "in_256_colours"
_SECTIONS = KEYS | {_IN_256: tuple(key for name in KEYS if name != "seats" for key in KEYS[name])}
# A theme that changes a key on the right does not inherit the one on the left, which would clash.
_GOES_WITH = {"felt": "background", "wood": "track", "lane": "track", "track": "background"}


class BadTheme(ValueError):
    """`str()` of it is the cause."""


class Theme(NamedTuple):
    # By key; a pair's two colours are `first_pair.0` and `first_pair.1`. `tint` and the keys of
    # `_GOES_WITH` may be missing.
    colours: dict[str, Color]
    in_256_colours: dict[str, Color]  # Replacements, where the nearest colour would be a poor one.


@cache
def built_in_theme(name: str) -> Theme:
    return _theme_in(tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8")))


def own_theme(tables: dict[str, Any]) -> Theme:
    """The theme in a user's file. What it leaves out comes from the one that it extends."""
    base = str(tables.get("extends", DEFAULT)).strip().lower()
    if base not in BUILT_IN:
        raise BadTheme(f"extends must be one of {', '.join(BUILT_IN)}")
    return _extended(built_in_theme(base), _theme_in(tables))


def _theme_in(tables: dict[str, Any]) -> Theme:
    version = tables.get("version", FORMAT_VERSION)
    if version not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise BadTheme(f"version {version!r} is not {FORMAT_VERSION}; upgrade dog-tui")
    own = Theme({}, {})
    for section, table in tables.items():
        if section not in ("version", "extends"):
            colours = own.in_256_colours if section == _IN_256 else own.colours
            colours |= _read_section(section, table)
    return own


def _read_section(section: str, table: object) -> dict[str, Color]:
    if section not in _SECTIONS or not isinstance(table, dict):
        raise BadTheme(f"{section!r} is not a section; those are {', '.join(_SECTIONS)}")
    colours = {}
    for key, value in table.items():
        if key not in _SECTIONS[section]:
            known = ", ".join(_SECTIONS[section])
            raise BadTheme(f"[{section}] has no key {key!r}; it has {known}")
        if section != "seats":
            colours[key] = _colour(key, value)
        elif isinstance(value, list) and len(value) == 2:
            colours |= {f"{key}.{half}": _colour(key, value[half]) for half in (0, 1)}
        else:
            raise BadTheme(f"{key} must be a list of two colours")
    return colours


def _extended(base: Theme, own: Theme) -> Theme:
    replaced = {*own.colours, *(key for key in _GOES_WITH if _GOES_WITH[key] in own.colours)}

    def inherited(colours: dict[str, Color]) -> dict[str, Color]:
        return {key: colour for key, colour in colours.items() if key not in replaced}

    return Theme(
        inherited(base.colours) | own.colours, inherited(base.in_256_colours) | own.in_256_colours
    )


def _colour(key: str, value: object) -> Color:
    text = str(value).strip().lower().replace(" ", "_")
    if digits := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text):
        text = "#" + (digits[1] or "".join(digit * 2 for digit in digits[2]))
    try:
        return Color.parse(text)
    except ColorParseError:
        cause = f'{key} = {value!r} is not a colour such as "#ffd700" or "yellow"'
        raise BadTheme(cause) from None
