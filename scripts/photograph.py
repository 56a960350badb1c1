"""Turns what a terminal shows into a PNG, to look at the game as a player does.

tmux capture-pane -epN | python scripts/photograph.py out.png
"""

import sys

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 11, 22, 18, 10
XTERM = TerminalTheme(
    (0, 0, 0),
    (229, 229, 229),
    [
        *((0, 0, 0), (205, 0, 0), (0, 205, 0), (205, 205, 0)),
        *((0, 0, 238), (205, 0, 205), (0, 205, 205), (229, 229, 229)),
    ],
    [
        *((127, 127, 127), (255, 0, 0), (0, 255, 0), (255, 255, 0)),
        *((92, 92, 255), (255, 0, 255), (0, 255, 255), (255, 255, 255)),
    ],
)
# Terminals draw these edge to edge, whatever the font. Left, top, right and bottom, in half cells.
BLOCKS = {
    "▀": (0, 0, 2, 1),
    "▄": (0, 1, 2, 2),
    "▆": (0, 0.5, 2, 2),
    "▂": (0, 1.5, 2, 2),
    "█": (0, 0, 2, 2),
    "▌": (0, 0, 1, 2),
    "▐": (1, 0, 2, 2),
}
Rgb = tuple[int, int, int]


def colours(style: Style) -> tuple[Rgb, Rgb]:
    pen = style.color.get_truecolor(XTERM) if style.color else XTERM.foreground_color
    paper = style.bgcolor.get_truecolor(XTERM, False) if style.bgcolor else XTERM.background_color
    if style.dim:
        pen = pen._make((front + back) // 2 for front, back in zip(pen, paper, strict=True))
    return (paper, pen) if style.reverse else (pen, paper)


def photograph(ansi: str) -> Image.Image:
    console = Console()
    rows = Text.from_ansi(ansi.removesuffix("\n")).split(allow_blank=True)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{cut}.ttf", FONT_SIZE) for cut in ("", "-Bold")]
    width = max(row.cell_len for row in rows) * CELL_WIDTH + 2 * MARGIN
    image = Image.new("RGB", (width, len(rows) * CELL_HEIGHT + 2 * MARGIN), (40, 40, 40))
    draw = ImageDraw.Draw(image)
    for number, row in enumerate(rows):
        x, y = MARGIN, MARGIN + number * CELL_HEIGHT
        for segment in row.render(console):
            style = segment.style or Style()
            pen, paper = colours(style)
            for character in segment.text:
                right, bottom = x + max(1, cell_len(character)) * CELL_WIDTH, y + CELL_HEIGHT
                draw.rectangle((x, y, right - 1, bottom - 1), tuple(paper))
                if block := BLOCKS.get(character):
                    left, top = x + block[0] * CELL_WIDTH // 2, y + block[1] * CELL_HEIGHT // 2
                    corner = x + block[2] * CELL_WIDTH // 2 - 1, y + block[3] * CELL_HEIGHT // 2 - 1
                    draw.rectangle((left, top, *corner), tuple(pen))
                elif character != " ":
                    draw.text((x, y), character, tuple(pen), fonts[bool(style.bold)])
                if style.underline:
                    draw.line((x, bottom - 2, right - 1, bottom - 2), tuple(pen))
                x = right
    return image


if __name__ == "__main__":
    photograph(sys.stdin.read()).save(sys.argv[1], optimize=True)
