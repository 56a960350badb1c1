"""The one Textual widget: shows a `Sheet`, and sends the terminal only the rows that changed."""

from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from dog_tui.widgets.palette import Palette
from dog_tui.widgets.sheet import Cell, Sheet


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
        # Textual writes a row from the widget's left edge, wherever the change begins.
        changes = [
            Region(0, y, _end_of_change(before, after), 1)
            for y, (before, after) in enumerate(zip(old.rows, sheet.rows, strict=True))
            if before != after
        ]
        if changes:
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        palette = self._palette
        row = self.sheet.rows[y] if y < len(self.sheet.rows) else []
        runs: list[tuple[str, Style]] = []
        for ink, cells in groupby(row, key=itemgetter(1)):
            text, style = palette.letters("".join(map(itemgetter(0), cells))), palette.style(ink)
            # Each change of style costs some 20 bytes, and a blank shows only its background.
            if runs and (style == runs[-1][1] or (text.isspace() and _blend(runs[-1][1], style))):
                before, style = runs.pop()
                text = before + text
            runs.append((text, style))
        strip = Strip([Segment(text, style) for text, style in runs], len(row))
        return strip.adjust_cell_length(self.size.width, palette.style(""))


def _blend(one: Style, other: Style) -> bool:
    marked = one.underline or one.reverse or other.underline or other.reverse
    return not marked and one.bgcolor == other.bgcolor


def _end_of_change(before: list[Cell], after: list[Cell]) -> int:
    end = len(after)
    while before[end - 1] == after[end - 1]:
        end -= 1
    return end + (end < len(after) and not after[end][0])  # Never half a wide character.
