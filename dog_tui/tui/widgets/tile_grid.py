"""Rows of small tiles with a cursor, each row with a label on its left."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.style.palette import AUTO
from dog_tui.tui.widgets.grid_view import GridView

TILES_IN_VIEW = 10
_LEAST_TILE, _WIDEST_TILE = 4, 7
_LEAST_WIDTH_FOR_LABELS = 34


class Tile(NamedTuple):
    id: str
    text: str
    mark: Span = Span("")
    detail: str = ""  # For a second row, where there is room.
    is_button: bool = False  # It has the row to itself.


class TileRow(NamedTuple):
    label: Span
    tiles: Sequence[Tile] = ()
    note: str = ""  # In place of tiles.
    opens_group: bool = False


class TileGrid(GridView):
    """A click gives a tile's id. What does not fit scrolls with the cursor."""

    rows: Sequence[TileRow] = ()
    current = ""

    def show(self, rows: Sequence[TileRow]) -> None:
        self.rows = rows
        if all(tile.id != self.current for row in rows for tile in row.tiles):
            self.current = [row for row in rows if row.tiles][-1].tiles[0].id
        self.redraw_if_changed(rows, self.current)

    def move_sideways(self, step: int) -> None:
        ids = [tile.id for row in self.rows for tile in row.tiles]
        self.current = ids[(ids.index(self.current) + step) % len(ids)]

    def move_down(self, step: int) -> None:
        rows = [[tile.id for tile in row.tiles] for row in self.rows if row.tiles]
        at = next(index for index, ids in enumerate(rows) if self.current in ids)
        column, target = rows[at].index(self.current), rows[(at + step) % len(rows)]
        self.current = target[min(column % TILES_IN_VIEW, len(target) - 1)]

    def draw(self) -> CellGrid:
        grid = CellGrid(*self.size)
        if not self.rows:
            return grid
        has_labels = grid.width >= _LEAST_WIDTH_FOR_LABELS
        left = max(width(row.label.text) for row in self.rows) + 2 if has_labels else 1
        tile = max(_LEAST_TILE, min(_WIDEST_TILE, (grid.width - left - 1) // TILES_IN_VIEW - 1))
        tops, height = self._tops(grid.height)
        at = next(
            index
            for index, row in enumerate(self.rows)
            if any(each.id == self.current for each in row.tiles)
        )
        scrolled, label_y = max(0, tops[at] + height - grid.height), 0
        for row, top in zip(self.rows, tops, strict=True):
            room = Region(left, top - scrolled, grid.width - left - 1, height)
            if has_labels:
                # A group's labels stay together, however far apart its rows are.
                label_y = room.y if row.opens_group else label_y + 1
                grid.write(0, label_y, row.label)
            grid.write(room.x, room.y, Span(row.note, "faint"), room=room.width)
            self._draw_tiles(grid, room, row.tiles, tile)
        return grid

    def _tops(self, room: int) -> tuple[list[int], int]:
        """Where each row begins, and a tile's height, in the roomiest arrangement that fits."""
        for height, gap, group_gap in ((2, 1, 1), (1, 1, 2), (1, 1, 1), (1, 0, 1), (1, 0, 0)):
            tops = [gap]
            for row in self.rows[1:]:
                tops.append(tops[-1] + height + (group_gap if row.opens_group else gap))
            if tops[-1] < room:  # The last row has only a button or a note.
                break
        return tops, height

    def _draw_tiles(self, grid: CellGrid, room: Region, tiles: Sequence[Tile], size: int) -> None:
        count = max(1, min(TILES_IN_VIEW, (room.width + 1) // (size + 1)))
        at = next((index for index, tile in enumerate(tiles) if tile.id == self.current), 0)
        first = at - at % count
        for column, tile in enumerate(tiles[first : first + count]):
            if tile.is_button:
                region = Region(room.x, room.y, count * (size + 1) - 1, 1)
            else:
                region = Region(room.x + column * (size + 1), room.y, size, room.height)
            self._draw_tile(grid, region, tile)
        if first + count < len(tiles) and at < first + count - 1:
            grid.write(room.x + count * (size + 1) - 1, room.y, Span("…", "faint"))

    def _draw_tile(self, grid: CellGrid, region: Region, tile: Tile) -> None:
        is_current = tile.id == self.current
        # Without shades, a face of any colour would look as solid as the cursor.
        face = "hover" if self.app.palette.shaded else "background"
        grid.fill(region, "chosen" if is_current else face)
        grid.add_target(region, tile.id)
        text, mark = Span(tile.text, tile.mark.colour, bold=bool(tile.mark.text)), tile.mark
        if is_current:
            text, mark = Span(text.text, AUTO, bold=True), Span(mark.text, AUTO)
            grid.write(region.x - 1, region.y, Span("▸", "preview"))
            grid.write(region.right, region.y, Span("◂", "preview"))
        if region.height > 1:
            grid.centre(region, text, mark._replace(text=f" {mark.text}".rstrip()))
            grid.centre(
                region.translate((0, 1)), Span(tile.detail, AUTO if is_current else "faint")
            )
        elif tile.is_button:
            grid.centre(region, text, mark)
        else:
            spans = text._replace(text=text.text.rjust(2)), mark._replace(text=mark.text or " ")
            indent = (region.width - spans_width(spans) + 1) // 2
            grid.write(region.x + indent, region.y, *spans)
