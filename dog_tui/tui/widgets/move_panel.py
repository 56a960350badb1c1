"""Beside the hand: what I am asked, and what Enter will do."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.option_list import Clickable, draw_ranks, rank_rows
from dog_tui.tui.drawing.paragraphs import draw_paragraphs, wrap_spans
from dog_tui.tui.widgets.grid_view import GridView

_LOW_PANEL = 4  # Rows, with none to spare for a margin.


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
    sentences: Sequence[Sequence[Span]] = ()  # Under the title, the longest wording that fits.
    enter: str = ""  # What Enter will do. It follows the title if it fits, and so does `place`.
    place: str = ""  # Such as "2 of 5".
    ranks: Sequence[Clickable] = ()  # A Joker's, along the bottom.


class MovePanel(GridView):
    content = PanelContent()

    def show(self, content: PanelContent) -> None:
        self.content = content
        self.redraw_if_changed(content)

    def draw(self) -> CellGrid:
        return PanelPainter(self.content).paint(self.size)


class PanelPainter(NamedTuple):
    content: PanelContent

    def paint(self, size: Size) -> CellGrid:
        grid, content = CellGrid(*size, "track"), self.content
        room = grid.region.shrink((0, 1, 0, 1))
        if rank_height := min(len(rank_rows(content.ranks, room.width)), room.height):
            room, below = room.split_horizontal(room.height - rank_height)
            draw_ranks(grid, below, content.ranks)
        if grid.height > _LOW_PANEL and len(content.rows) + len(content.notes) + 1 < room.height:
            room = room.shrink((1, 0, 0, 0))
        room = self._draw_title(grid, room)
        if content.sentences:
            room = draw_paragraphs(grid, room, [_first_that_fits(content.sentences, room)])
        room = self._draw_rows(grid, room)
        for note in content.notes:
            if not content.sentences or len(wrap_spans(note, room.width)) <= room.height:
                room = draw_paragraphs(grid, room, [note])
        return grid

    def _draw_title(self, grid: CellGrid, room: Region) -> Region:
        content = self.content
        if not content.titles:
            return room
        enter = [Span(f"  {content.enter}", "accent")] if content.enter else []
        titles = [*([*title, *enter] for title in content.titles), *content.titles]
        if content.rows:  # Their pointer shows what Enter takes, so a full title matters more.
            titles = [each for title in content.titles for each in ([*title, *enter], title)]
        title = _first_that_fits(titles, room.crop_size((room.width, 1)))
        if content.place and spans_width(title) + len(content.place) + 2 <= room.width:
            grid.write(room.right - len(content.place), room.y, Span(content.place, "faint"))
        most = max(1, room.height - min(len(content.rows), content.least_rows))
        left = draw_paragraphs(grid, room.crop_size((room.width, min(most, room.height))), [title])
        return room.shrink((left.y - room.y, 0, 0, 0))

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


def _first_that_fits(wordings: Sequence[Sequence[Span]], room: Region) -> Sequence[Span]:
    fitting = (each for each in wordings if len(wrap_spans(each, room.width)) <= room.height)
    return next(fitting, wordings[-1])
