"""The band under the shared table's board: whose turn it is, and what has just happened."""

from typing import NamedTuple

from textual.geometry import Region

from dog_engine.cards import Card
from dog_tui.tui.drawing.big_letters import CARD_FONT, block_rows, draw_sign, sign_width
from dog_tui.tui.drawing.cards import card_index, draw_face, ink_of
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.paragraphs import draw_paragraphs
from dog_tui.tui.drawing.seat_styles import SeatMarks

_CARD_COLUMNS = 11
_MARGIN = 3  # Beside large words.


class Sign(NamedTuple):
    """Large words over a small caption, in a seat's colour."""

    words: str
    caption: str
    seat: int | None = None


class LastCard(NamedTuple):
    card: Card | None  # None for a fold.
    told: str


def draw_plate(grid: CellGrid, marks: SeatMarks, region: Region, sign: Sign) -> None:
    if marks.palette.shaded and (seat := sign.seat) is not None:
        grid.fill(region, marks.colour(seat, "barn"))
        for x in (region.x, region.right - 2):
            grid.fill(Region(x, region.y, 2, region.height), marks.colour(seat))
    _draw_words(grid, marks, region, sign)


def _draw_words(grid: CellGrid, marks: SeatMarks, region: Region, sign: Sign) -> None:
    colour = "accent" if sign.seat is None else marks.colour(sign.seat, "text")
    words, caption = region.shrink((0, _MARGIN, 0, _MARGIN)).split_horizontal(region.height - 1)
    draw_sign(grid, marks.palette, words, sign.words, colour)
    grid.centre(caption, Span(sign.caption, bold=True))


def draw_last_card(grid: CellGrid, marks: SeatMarks, region: Region, last: LastCard) -> None:
    palette, room = marks.palette, region.shrink((0, 1, 0, 2))
    if last.card:
        place, room = room.split_vertical(_CARD_COLUMNS)
        face, room = draw_face(grid, palette, place, "face"), room.shrink((0, 0, 0, 2))
        ink = ink_of(last.card) if palette.shaded else "text"
        rows = block_rows(last.card, CARD_FONT)
        if palette.has_pictures and face.height < len(rows):  # The rank needs the margins too.
            face = place
            grid.fill(face, "face")
        if palette.ascii_only or face.height < len(rows):
            rows = [card_index(palette, last.card)]
        for y, row in enumerate(rows, face.y + (face.height - len(rows) + 1) // 2):
            grid.centre(Region(face.x, y, face.width, 1), Span(row, ink, bold=True))
    room = room.shrink((int(room.height > 4), 0, 0, 0))
    draw_paragraphs(grid, room, [marks.with_names_coloured(Span(last.told))])


def columns_for(said: Sign | str) -> int:
    """The least in which it is written large. A remark is never large."""
    return sign_width(said.words) + 2 * _MARGIN if isinstance(said, Sign) else 0


def draw_talk(grid: CellGrid, marks: SeatMarks, region: Region, said: Sign | str) -> None:
    """Without a plate, which would make it look like that player's turn."""
    if isinstance(said, Sign):
        _draw_words(grid, marks, region, said)
        return
    room = region.shrink((1, 1, 0, 2))
    draw_paragraphs(grid, room, [marks.with_names_coloured(Span(said, "chat", bold=True))])
