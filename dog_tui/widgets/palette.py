"""Turns inks into what this terminal can show: a theme's colours, 16 of them, or none."""

import unicodedata
from enum import Enum, auto

from rich.color import Color, ColorSystem
from rich.style import Style

from dog_themes.theme import KEYS, Theme
from dog_tui.widgets.sheet import Ink
from dog_tui.widgets.text import width

_EFFECTS = ("bold", "underline", "dim", "reverse")
_SURFACES = ("background", "track", "face")  # Any other colour behind text makes a chip.
_WITHOUT_COLOUR = {
    "faint": "dim",
    "line": "dim",
    **dict.fromkeys(("accent", "catch", "warning"), "bold"),
}
# Taking the nearest of 16 colours would make these collide, so they are fixed: (dark, light).
_OF_SIXTEEN = {
    **{"background": (0, 15), "track": (0, 15), "line": (8, 8), "ink": (0, 0), "preview": (10, 2)},
    **{"first_pair.0": (11, 4), "first_pair.1": (9, 6), "second_pair.0": (14, 1)},
    **{"second_pair.1": (13, 5), "third_pair.0": (12, 3), "third_pair.1": (15, 0)},
}
_ASCII_TWINS = {
    **{".": "·░", "o": "•◦", "x": "×", "~": "…", '"': "▀", "_": "▄", "#": "█━┃┏┓┗┛"},
    **{
        "-": "─",
        "|": "│▌",
        "+": "╭╮╰╯┤└",
        "=": "═║╔╗╚╝",
        "<": "←◂",
        ">": "→▸",
        "^": "↑▴",
        "v": "↓▾",
    },
}
_ASCII = str.maketrans({glyph: twin for twin, glyphs in _ASCII_TWINS.items() for glyph in glyphs})


class Depth(Enum):
    NONE = auto()
    SIXTEEN = auto()
    MANY = auto()


class Palette:
    def __init__(self, theme: Theme, depth: Depth, ascii_only: bool = False) -> None:
        self._depth, self._ascii_only = depth, ascii_only
        self._colours = _in_sixteen(theme) if depth is Depth.SIXTEEN else theme.colours
        self._styles: dict[Ink, Style] = {}

    def style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            self._styles[ink] = self._mix(ink)
        return self._styles[ink]

    def letters(self, text: str) -> str:
        """The text as the terminal gets it, filling the same cells."""
        if not self._ascii_only or text.isascii():
            return text
        return "".join(map(_ascii_twin, text.translate(_ASCII)))

    def _mix(self, ink: Ink) -> Style:
        front, _, back = f" {ink}".partition(" on ")
        names, back = front.split(), back or "background"
        effects = [name for name in names if name in _EFFECTS]
        colour = next((name for name in names if name not in _EFFECTS), "text")
        chip = back not in _SURFACES
        if self._depth is Depth.NONE:
            effects.append("reverse" if chip else _WITHOUT_COLOUR.get(colour, ""))
            return Style.parse(" ".join(effects).strip() or "none")
        paper = self._colours[back]
        pen = self._readable_on(paper) if chip else self._colours[colour]
        if self._depth is Depth.SIXTEEN and (chip or back == "face"):
            effects = [name for name in effects if name != "bold"]  # Bold black shows as grey.
        return Style(color=pen, bgcolor=paper) + Style.parse(" ".join(effects) or "none")

    def _readable_on(self, paper: Color) -> Color:
        if self._depth is Depth.SIXTEEN:
            return Color.from_ansi(15 if paper.number in (0, 1, 4, 5, 8, 12) else 0)
        return Color.parse("#000000" if luminance(paper) > 0.18 else "#ffffff")


def seat_ink(seat: int, seats: int) -> Ink:
    """Partners get the two colours of one pair."""
    half, pair = divmod(seat, seats // 2)
    return f"{KEYS['seats'][pair]}.{half}"


def luminance(colour: Color) -> float:
    red, green, blue = (part**2.2 for part in colour.get_truecolor().normalized)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _in_sixteen(theme: Theme) -> dict[str, Color]:
    light = luminance(theme.colours["background"]) > 0.5
    paper, pen = (15, 0) if light else (0, 7)
    numbers = {
        key: each.downgrade(ColorSystem.STANDARD).number for key, each in theme.colours.items()
    }
    for key, number in numbers.items():
        if number == paper and key not in ("face", "special"):
            numbers[key] = pen
    numbers |= {key: both[light] for key, both in _OF_SIXTEEN.items()}
    return {key: Color.from_ansi(number or 0) for key, number in numbers.items()}


def _ascii_twin(character: str) -> str:
    base = unicodedata.normalize("NFKD", character)[0]
    return (base if base.isascii() else "?") * width(character)
