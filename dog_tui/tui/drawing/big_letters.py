"""Letters several rows high, made of half blocks."""

from itertools import zip_longest

from textual.geometry import Region

from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.style.palette import AUTO, Palette


def _font(characters: str, picture: str) -> dict[str, tuple[str, ...]]:
    rows = [row.split() for row in picture.strip().splitlines()]
    return dict(zip(characters, zip(*rows, strict=True), strict=True))


CARD_FONT = _font(
    "A2345678910JQKW",
    """
    .#. ### ### #.# ### ### ### ### ### # ### ..# .##. #.# ..#..
    #.# ..# ..# #.# #.. #.. ..# #.# #.# # #.# ..# #..# #.# #####
    ### ### .## ### ### ### .#. ### ### # #.# ..# #..# ##. .###.
    #.# #.. ..# ..# ..# #.# .#. #.# ..# # #.# #.# #.#. #.# .###.
    #.# ### ### ..# ### ### .#. ### ### # ### ### .#.# #.# #...#
    """,
)
HEADLINE_FONT = _font(
    "ADEGILMNO",
    """
    .####. #####. ##### .##### #### ##... ##...## ##..## .####.
    ##..## ##..## ##... ##.... .##. ##... ###.### ###.## ##..##
    ##..## ##..## ##... ##.... .##. ##... ####### ###### ##..##
    ###### ##..## ####. ##.### .##. ##... ##.#.## ##.### ##..##
    ##..## ##..## ##... ##..## .##. ##... ##...## ##..## ##..##
    ##..## ##..## ##... ##..## .##. ##... ##...## ##..## ##..##
    ##..## #####. ##### .##### #### ##### ##...## ##..## .####.
    """,
) | _font(
    "CHPSTUWY!",
    """
    .##### ##..## #####. .##### ###### ##..## ##...## ##..## ##
    ##.... ##..## ##..## ##.... ..##.. ##..## ##...## ##..## ##
    ##.... ##..## ##..## ##.... ..##.. ##..## ##...## ##..## ##
    ##.... ###### #####. .####. ..##.. ##..## ##.#.## .####. ##
    ##.... ##..## ##.... ....## ..##.. ##..## ####### ..##.. ##
    ##.... ##..## ##.... ....## ..##.. ##..## ####### ..##.. ..
    .##### ##..## ##.... #####. ..##.. .####. .##.##. ..##.. ##
    """,
)
_HALF_BLOCKS = {"..": " ", ".#": "▄", "#.": "▀", "##": "█"}


def pixel_rows(text: str, font: dict[str, tuple[str, ...]], scale: int = 1) -> list[str]:
    """`#` for ink and `.` for none, one string for each half row."""
    rows = [".".join(parts) for parts in zip(*(font[each] for each in text), strict=True)]
    return ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]


def block_rows(text: str, font: dict[str, tuple[str, ...]], scale: int = 1) -> list[str]:
    """The same in block characters, one string for each row."""
    rows = pixel_rows(text, font, scale)
    return [
        "".join(_HALF_BLOCKS[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue="." * len(rows[0]))
    ]


def draw_headline(
    grid: CellGrid, palette: Palette, row: Region, text: str, colour: str, scale: int = 1
) -> int:
    """Centres one word under the top of `row`, and returns how many rows it takes."""
    pixels = pixel_rows(text, HEADLINE_FONT, scale)
    left = row.x + (row.width - len(pixels[0])) // 2
    if palette.has_pictures:  # Pixel by pixel, so that a picture behind it stays whole.
        for half_row, line in enumerate(pixels, 2 * row.y + len(pixels) % 2):
            for x in (x for x, pixel in enumerate(line, left) if pixel == "#"):
                grid.pixel(x, half_row, colour)
    elif palette.ascii_only:
        plate = Region(left, row.y + 1, len(pixels[0]), 3)
        grid.fill(plate, "badge")
        grid.centre(plate.translate((0, 1)), Span("  ".join(text), AUTO, bold=True))
    else:
        for y, line in enumerate(block_rows(text, HEADLINE_FONT, scale), row.y):
            grid.write(left, y, Span(line, colour))
    return (len(pixels) + 1) // 2


def headline_width(text: str) -> int:
    return len(pixel_rows(text, HEADLINE_FONT)[0])
