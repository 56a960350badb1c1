"""The frame of the screens away from a table: a lane around the window, with a few dogs on it."""

from textual.geometry import Offset, Region

from dog_engine.dogs import Dog
from dog_engine.variant import Rules
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.style.palette import Palette

LEAST_WIDTH, LEAST_HEIGHT = 70, 20
# How far round each dog has come.
_DOGS = {
    Dog(0, 0): 0.08,
    Dog(1, 2): 0.11,
    Dog(2, 0): 0.4,
    Dog(3, 2): 0.62,
    Dog(0, 1): 0.66,
    Dog(1, 0): 0.9,
}


def draw_page_frame(grid: CellGrid, palette: Palette) -> None:
    if not palette.shaded or grid.width < LEAST_WIDTH or grid.height < LEAST_HEIGHT:
        return
    outside = Region(0, 1, grid.width, 2 * grid.height - 2)
    if palette.has_pictures:
        _draw_band(grid, outside, 5, 4, "wood")
    _draw_band(grid, outside.shrink((1, 1, 1, 1)), 3, 2, "lane")
    left, right, bottom = 2, grid.width - 3, grid.height - 2
    gaps = (right - left) // 3
    columns = [left + round(step * (right - left) / gaps) for step in range(gaps)]
    holes = [Offset(x, bottom) for x in columns] + [Offset(right, y) for y in range(bottom, 1, -1)]
    holes += [Offset(left + right - x, 1) for x in columns] + [
        Offset(left, y) for y in range(1, bottom)
    ]
    for hole in holes:
        grid.write(*hole, Span("•" if palette.ascii_only else "●", "hole"))
    marks = SeatMarks(palette, Rules(), ("",) * 4, 0)
    for dog, share in _DOGS.items():
        x, y = holes[int(share * len(holes))]
        grid.write(x - 1, y, *marks.marble(dog))


def _draw_band(grid: CellGrid, outside: Region, columns: int, half_rows: int, colour: str) -> None:
    x, y, width, height = outside
    for side in (
        Region(x, y, width, half_rows),
        Region(x, outside.bottom - half_rows, width, half_rows),
        Region(x, y, columns, height),
        Region(outside.right - columns, y, columns, height),
    ):
        grid.pixels(side, colour)
