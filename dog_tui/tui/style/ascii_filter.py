"""`--ascii`: replaces every other character with an ASCII one of the same width."""

from rich.cells import get_character_cell_size
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from dog_net.text import unaccented

_TWINS = {
    ".": "·○░╭╮┈",
    "'": "╰╯‘’‹›",
    '"': "«»“”„",
    "*": "●★✦✓◆",
    "+": "•┌┐└┘±",
    "x": "×",
    "=": "↔",
    "~": "…",
    "_": "▄",
    "#": "⌂█■┃━┏┓┗┛",
    "-": "─╌–—",
    "|": "│╎▮▌▐",
    "<": "←◂",
    ">": "→▸",
    "^": "↑▴",
    "v": "↓▾▼",
    " ": "▀",
    "/": "╱↗↙",
    "\\": "╲↖↘",
}
_TABLE = str.maketrans({glyph: twin for twin, glyphs in _TWINS.items() for glyph in glyphs})


def to_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_base_letter, text.translate(_TABLE)))


def _base_letter(character: str) -> str:
    base = unaccented(character)[:1]
    return (base if base.isascii() else "?") * get_character_cell_size(character)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
