"""Beside the hand: what I am asked, and the options."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.paragraphs import draw_paragraphs, wrap_spans
from dog_tui.tui.widgets.grid_view import GridView


class Clickable(NamedTuple):
    spans: Sequence[Span]
    target: Hashable | None = None


class OptionRow(NamedTuple):
    parts: Sequence[Clickable]  # The last may wrap.
    is_current: bool = False


def pointer(is_current: bool) -> Span:
    return Span("▸" if is_current else " ", "preview", bold=True)


def plain_row(text: str, is_current: bool, target: Hashable) -> OptionRow:
    label = Span(text, "preview" if is_current else "text", bold=is_current)
    return OptionRow(
        [Clickable([pointer(is_current), Span(" ")], target), Clickable([label], target)],
        is_current,
    )


class PanelContent(NamedTuple):
    titles: Sequence[Sequence[Span]] = ()  # From the longest wording to the shortest.
    rows: Sequence[OptionRow] = ()
    notes: Sequence[Sequence[Span]] = ()  # For whatever room is left.
    least_rows: int = 2  # Of options, before which a long title gives way.
    wraps_all: bool = False  # Not only the current row, if there is room.


class MovePanel(GridView):
    content = PanelContent()

    def show(self, content: PanelContent) -> None:
        self.content = content
        self.redraw_if_changed(content)

    def draw(self) -> CellGrid:
        grid = CellGrid(*self.size, "track")
        titles, rows, notes, least_rows, _ = self.content
        room = grid.region.shrink((0, 1, 0, 1))
        title = next(
            (each for each in titles if spans_width(each) <= room.width),
            titles[-1] if titles else (),
        )
        title_rows = len(wrap_spans(title, room.width)) if title else 0
        if room.height > 4 and title_rows + len(rows) + len(notes) < room.height:
            room = room.shrink((1, 0, 0, 0))
        most = max(1, room.height - min(len(rows), least_rows))
        if title:
            draw_paragraphs(grid, room.crop_size((room.width, most)), [title])
        room = room.shrink((min(title_rows, most), 0, 0, 0))
        draw_paragraphs(grid, self._draw_rows(grid, room), notes)
        return grid

    def _draw_rows(self, grid: CellGrid, room: Region) -> Region:
        """Scrolls to the current row, and shows all of that, since Enter would play it."""
        rows = self.content.rows
        current = next((index for index, row in enumerate(rows) if row.is_current), 0)
        if not rows or room.height < 1:
            return room
        counter = f"{current + 1}/{len(rows)}"
        heights = self._heights(current, room)
        shown = room.height - sum(heights) + len(rows)
        first = max(0, min(current - (shown - 1) // 2, len(rows) - shown))
        corner = grid.at(room.right - len(counter) - 1, room.y - 1)
        if len(rows) > shown and corner and corner.colour == "text" and corner.character == " ":
            grid.write(room.right - len(counter), room.y - 1, Span(counter, "faint"))
        y = room.y
        for index, row in enumerate(rows[first : first + shown], first):
            x, height = room.x, heights[index]
            for number, (spans, target) in enumerate(row.parts, 1):
                left = x
                if number == len(row.parts) and height > 1:
                    draw_paragraphs(grid, Region(x, y, room.right - x, height), [spans])
                    x = room.right
                else:
                    x = grid.write(x, y, *spans, room=room.right - x)
                if target is not None:
                    grid.add_target(Region(left, y, x - left, height), target)
            y += height
        return room.shrink((y - room.y, 0, 0, 0))

    def _heights(self, current: int, room: Region) -> list[int]:
        rows = self.content.rows
        if self.content.wraps_all:
            heights = [len(self._last_part(row, room.width)) for row in rows]
            if sum(heights) <= room.height:
                return heights
        heights = [1] * len(rows)
        heights[current] = min(len(self._last_part(rows[current], room.width)), room.height)
        return heights

    def _last_part(self, row: OptionRow, columns: int) -> list[list[Span]]:
        *others, last = row.parts
        return wrap_spans(last.spans, columns - sum(spans_width(part.spans) for part in others))
