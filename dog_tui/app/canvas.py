"""The one Textual widget: shows a `Sheet`, and sends the terminal only the cells that changed."""

from collections.abc import Iterator
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from dog_tui.widgets.palette import Palette
from dog_tui.widgets.sheet import Cell, Sheet

_WORTH_A_JUMP = 4  # Unchanged cells that cost more to write than to move the cursor over.


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.sheet = Sheet(0, 0)
        self._palette = palette

    def show(self, sheet: Sheet, palette: Palette) -> None:
        old, self.sheet = self.sheet, sheet
        if palette is not self._palette or old.box != sheet.box:
            self._palette = palette
            self.refresh()
            return
        changes = [
            region
            for y, (before, after) in enumerate(zip(old.rows, sheet.rows, strict=True))
            if before != after
            for region in _differences(y, before, after)
        ]
        if changes:
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        palette = self._palette
        row = self.sheet.rows[y] if y < len(self.sheet.rows) else []
        segments = [
            Segment(palette.letters("".join(cell[0] for cell in run)), palette.style(ink))
            for ink, run in groupby(row, key=lambda cell: cell[1])
        ]
        return Strip(segments, len(row)).adjust_cell_length(self.size.width, palette.style(""))


def _differences(y: int, before: list[Cell], after: list[Cell]) -> Iterator[Region]:
    changed = [x for x, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]
    first = changed[0]
    for x, following in zip(changed, [*changed[1:], None], strict=True):
        if following is None or following - x > _WORTH_A_JUMP:
            half_more = x + 1 < len(after) and not after[x + 1][0]  # Of a wide character.
            yield Region(first, y, x + 1 + half_more - first, 1)
            first = following or 0
