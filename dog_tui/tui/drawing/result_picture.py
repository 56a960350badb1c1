"""The picture after a game: a headline under the night sky, and the winners' dogs in their barn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from textual.geometry import Region

from dog_engine.board import MARBLES
from dog_engine.dogs import Dog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.tui.drawing.big_letters import draw_headline, draw_sign, headline_width
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.dog_portraits import PORTRAIT, draw_portrait
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.style.palette import Depth, Palette

_SKY = ("#111b2b", "#141d2e", "#182033", "#1e2339", "#26263f", "#302a46")
_SKY_IN_256 = ("#080808", "#00005f")
_STAR, _STRAW, _STRAW_INK, _CREAM = "#f3dd9a", "#caa347", "#17120c", "#f6efdf"
_ROOF, _BEAM, _POST, _INSIDE = ("#8f3627", "#a53c2b"), "#5c3f28", "#76593e", "#2b1c12"
_GOLD, _SILVER = "#ffd23f", "#c8d0dc"
_BARN_ROWS, _SIGN_ROWS, _WORD_GAP = 14, 3, 4


@contextmanager
def night_sky(grid: CellGrid, palette: Palette) -> Iterator[None]:
    """The stars come last, and keep clear of whatever was drawn meanwhile."""
    shades = _SKY if palette.depth is Depth.TRUE else _SKY_IN_256
    if palette.has_pictures:
        _draw_sky(grid, shades)
    yield
    if palette.has_pictures:
        _draw_stars(grid, shades)


def draw_winners_by_name(
    grid: CellGrid, marks: SeatMarks, winners: Sequence[int], banner: str
) -> None:
    """For a screen that everybody looks at, where nobody is "you"."""
    palette, room = marks.palette, grid.region
    if palette.has_pictures and room.height >= PORTRAIT.height + 5:
        room, row = room.split_horizontal(room.height - PORTRAIT.height - 1)
        dogs = [Dog(seat, number) for seat in winners for number in range(MARBLES)]
        _draw_dogs(grid, marks, row, dogs[: grid.width // PORTRAIT.width])
    if room.height > 1:
        room, row = room.split_horizontal(room.height - 1)
        grid.centre(row, Span(banner, _CREAM if palette.has_pictures else "text", bold=True))
    names = " + ".join(marks.names[seat] for seat in winners)
    room = room.shrink((0, 1, int(room.height > 5), 1))
    draw_sign(grid, palette, room, names, _GOLD if palette.has_pictures else "accent")


def draw_winners(
    grid: CellGrid,
    marks: SeatMarks,
    winners: Sequence[int],
    headline: str,
    banner: str,
    is_win: bool,
) -> None:
    words, has_pictures = headline.split(), marks.palette.has_pictures
    colour = (_GOLD if is_win else _SILVER) if has_pictures else "accent"
    mine_first = sorted(winners, key=lambda seat: seat != marks.home_seat)  # Not all may fit.
    dogs = [Dog(seat, number) for seat in mine_first for number in range(MARBLES)]
    names = [
        span
        for seat in winners
        for span in (Span(" · ", _STAR if has_pictures else "faint"), _name(marks, seat))
    ][1:]
    left = max(map(headline_width, words)) + 6
    if has_pictures and grid.height >= _BARN_ROWS and grid.width - left >= 4 * PORTRAIT.width + 8:
        dogs = dogs[: (grid.width - left - 6) // PORTRAIT.width]
        width = min(grid.width - left, len(dogs) * (PORTRAIT.width + 1) + 7)
        x, top = (grid.width - left - width) // 2, grid.height - _BARN_ROWS
        y = top + 1 + 2 * (len(words) == 1)
        for word in words:
            y += draw_headline(grid, marks.palette, Region(x, y, left, 1), word, colour) + 1
        grid.centre(Region(x, y, left, 1), *names)
        _draw_barn(grid, marks, Region(x + left, top, width, _BARN_ROWS), dogs, banner)
        return
    widths = [headline_width(word) + _WORD_GAP for word in words]
    is_wide = sum(widths) - _WORD_GAP > grid.width
    stacked = 4 * len(words) + 1
    if (
        is_wide
        and max(widths) - _WORD_GAP <= grid.width
        and grid.height > stacked + PORTRAIT.height
    ):
        y = (grid.height - stacked - PORTRAIT.height - 1) // 2
        for word in words:
            y += draw_headline(grid, marks.palette, Region(0, y, grid.width, 1), word, colour)
        grid.centre(Region(0, y, grid.width, 1), *names)
    elif is_wide and grid.height > _SIGN_ROWS + 1 + PORTRAIT.height:
        y = (grid.height - _SIGN_ROWS - PORTRAIT.height - 1) // 2
        draw_sign(grid, marks.palette, Region(0, y, grid.width, _SIGN_ROWS), headline, colour)
        y += _SIGN_ROWS
        grid.centre(Region(0, y, grid.width, 1), *names)
    elif grid.height < 5 or is_wide:
        grid.centre(Region(0, 0, grid.width, 1), Span(f"{headline}  ", colour, bold=True), *names)
        y = 1
    else:
        x, y = (grid.width - sum(widths)) // 2, 4
        for word, columns in zip(words, widths, strict=True):
            draw_headline(grid, marks.palette, Region(x, 0, columns, 1), word, colour)
            x += columns
        if not has_pictures or grid.height != y + PORTRAIT.height + 1:
            grid.centre(Region(0, y, grid.width, 1), *names)
            y += 1
    if has_pictures and grid.height > y + PORTRAIT.height:
        row = Region(0, grid.height - PORTRAIT.height - 1, grid.width, PORTRAIT.height + 1)
        _draw_dogs(grid, marks, row, dogs[: grid.width // PORTRAIT.width])


def _name(marks: SeatMarks, seat: int) -> Span:
    on_sky = marks.colour(seat) if marks.palette.is_dark else _CREAM
    return (
        Span(marks.names[seat], on_sky, bold=True)
        if marks.palette.has_pictures
        else marks.name(seat)
    )


def _draw_sky(grid: CellGrid, shades: Sequence[str]) -> None:
    for y in range(grid.height):
        grid.fill(Region(0, y, grid.width, 1), shades[y * len(shades) // grid.height])


def _draw_stars(grid: CellGrid, sky: Sequence[str]) -> None:
    chance = Random(7)  # The same stars on every screen.
    for _ in range(grid.width * grid.height // 25 if grid.height > 4 else 0):
        x, y = chance.randrange(grid.width), chance.randrange(grid.height * 2 // 3)
        around = (grid.at(x + right, y + down) for right in range(-2, 3) for down in (-1, 0, 1))
        if all(
            cell is None or (cell.character == " " and cell.background in sky) for cell in around
        ):
            grid.write(x, y, Span(chance.choice("··✦"), _STAR))


def _draw_barn(
    grid: CellGrid, marks: SeatMarks, barn: Region, dogs: Sequence[Dog], banner: str
) -> None:
    for step in range(8):
        indent = 2 * (7 - step)
        roof = Region(barn.x + indent, 2 * barn.y + 2 + step, barn.width - 2 * indent, 1)
        grid.pixels(roof, _ROOF[step // 2 % 2])
    grid.centre(
        Region(barn.x, barn.y + 3, barn.width, 1), Span(f"  {banner}  ", _STRAW_INK, _CREAM, True)
    )
    walls = Region(barn.x + 2, barn.y + 5, barn.width - 4, barn.height - 5)
    grid.fill(walls, _POST)
    grid.fill(walls.crop_size((walls.width, 1)), _BEAM)
    inside = walls.shrink((1, 1, 0, 1))
    grid.fill(inside, _INSIDE)
    flags = [*dict.fromkeys(marks.colour(dog.seat) for dog in dogs), _CREAM]
    for number, x in enumerate(range(inside.x + 2, inside.right - 1, 3)):
        grid.write(x, inside.y, Span("▼", flags[number % len(flags)]))
    _draw_dogs(grid, marks, inside.shrink((1, 0, 0, 0)), dogs)


def _draw_dogs(grid: CellGrid, marks: SeatMarks, row: Region, dogs: Sequence[Dog]) -> None:
    grid.fill(row.shrink((PORTRAIT.height, 0, 0, 0)), _STRAW)
    pitch = min(PORTRAIT.width + 2, row.width // max(1, len(dogs)))
    left = row.x + (row.width - pitch * (len(dogs) - 1) - PORTRAIT.width) // 2
    for number, dog in enumerate(dogs):
        x = left + number * pitch
        draw_portrait(grid, x, row.y, dog, marks.colour(dog.seat))
        grid.centre(
            Region(x, row.bottom - 1, PORTRAIT.width, 1), Span(dog_name(dog), _STRAW_INK, bold=True)
        )
