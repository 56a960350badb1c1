"""Letters several rows high, made of half blocks."""

import unicodedata
from itertools import zip_longest

from textual.geometry import Region, Size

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
_SIGN_FONT = (
    {digit: CARD_FONT[digit] for digit in "234567890"}
    | _font(
        "ABCDEFGHIJKLM",
        """
        .##. ###. .### ###. ### ### .### #..# ### ..# #..# #.. #...#
        #..# #..# #... #..# #.. #.. #... #..# .#. ..# #.#. #.. ##.##
        #### ###. #... #..# ### ### #.## #### .#. ..# ##.. #.. #.#.#
        #..# #..# #... #..# #.. #.. #..# #..# .#. #.# #.#. #.. #...#
        #..# ###. .### ###. ### #.. .### #..# ### .#. #..# ### #...#
        """,
    )
    | _font(
        "NOPQRSTUVWXYZ",
        """
        #..# .##. ###. .##. ###. .### ### #..# #...# #...# #.# #.# ####
        ##.# #..# #..# #..# #..# #... .#. #..# #...# #...# #.# #.# ...#
        #.## #..# ###. #..# ###. .##. .#. #..# .#.#. #.#.# .#. .#. .##.
        #..# #..# #... #.#. #.#. ...# .#. #..# .#.#. ##.## #.# .#. #...
        #..# .##. #... .#.# #..# ###. .#. .##. ..#.. #...# #.# .#. ####
        """,
    )
    | _font(
        "ÄÖÜ1 !?.,'-+",
        """
        #..# #..# #..# .#. .. # ##. . .. # .. ...
        .##. .##. .... ##. .. # ..# . .. # .. .#.
        #..# #..# #..# .#. .. # .#. . .. . ## ###
        #### #..# #..# .#. .. . ... . .# . .. .#.
        #..# .##. .##. ### .. # .#. # #. . .. ...
        """,
    )
)
_SIGN_HALF_ROWS = 5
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
        grid.stencil(left, 2 * row.y + len(pixels) % 2, pixels, colour)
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


def _sign_letters(text: str) -> str:
    """Empty if the text cannot be written. A letter loses an accent that the font lacks."""
    letters = "".join(
        each if each in _SIGN_FONT else unicodedata.normalize("NFD", each)[0]
        for each in text.upper()
    )
    return letters if _SIGN_FONT.keys() >= set(letters) else ""


def sign_width(text: str) -> int:
    """In the smallest of the large letters. 0 if it cannot be written in them."""
    letters = _sign_letters(text)
    return len(pixel_rows(letters, _SIGN_FONT)[0]) if letters else 0


def _sign_pixels(text: str, room: Size) -> list[str] | None:
    """A name or a few words as large as fit, or None if they cannot be written or do not fit."""
    letters, columns = _sign_letters(text), sign_width(text)
    if not columns:
        return None
    scale = min(room.width // columns, 2 * room.height // _SIGN_HALF_ROWS)
    return pixel_rows(letters, _SIGN_FONT, scale) if scale > 0 else None


def draw_sign(grid: CellGrid, palette: Palette, region: Region, text: str, colour: str) -> None:
    """Centres text that is to be read from across a room. Failing that, it is only bold."""
    pixels = None if palette.ascii_only else _sign_pixels(text, region.size)
    if pixels is None:
        grid.centre(region.translate((0, (region.height - 1) // 2)), Span(text, colour, bold=True))
        return
    left = region.x + (region.width - len(pixels[0])) // 2
    top = 2 * region.y + (2 * region.height - len(pixels) + 1) // 2
    blank = "." * len(pixels[0])
    pixels = [*[blank] * (top % 2), *pixels]
    pairs = zip_longest(pixels[::2], pixels[1::2], fillvalue=blank)
    for y, (upper, lower) in enumerate(pairs, top // 2):
        for x, halves in enumerate(map(str.__add__, upper, lower), left):
            if halves == "##" and palette.has_pictures:  # A block may leave a gap between rows.
                grid.fill(Region(x, y, 1, 1), colour)
            elif halves != "..":
                grid.write(x, y, Span(_HALF_BLOCKS[halves], colour))
