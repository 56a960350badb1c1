"""The base of the drawn widgets: shows a `CellGrid`, and refreshes only the rows that changed."""

from collections.abc import Callable, Hashable
from itertools import groupby
from operator import itemgetter
from typing import Protocol

from rich.segment import Segment
from rich.style import Style
from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.cell_grid import Cell, CellGrid
from dog_tui.tui.style.palette import Palette

_HOVER = Style(underline=True)


class _HasGrid(Protocol):
    grid: CellGrid


class GridView(Widget):
    ALLOW_SELECT = False
    app = getters.app(DogApp)

    class Clicked(Message):
        def __init__(self, view: _HasGrid, target: Hashable) -> None:
            super().__init__()
            self._view, self.target = view, target

        @property
        def is_stale(self) -> bool:
            """Whether the target has gone while this message was on its way."""
            return not self._view.grid.has_target(self.target)

    def __init__(self, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.grid = CellGrid(0, 0)
        self._palette: Palette | None = None
        self._drawn_from: object = None
        self._hovered: Region | None = None

    def draw(self) -> CellGrid:
        """The whole widget, at its present size."""
        raise NotImplementedError

    def redraw_if_changed(self, *state: object) -> None:
        """`state` is all that the drawing depends on, besides the size and the settings."""
        if self._drawn_from != (state, self.app.settings):
            self._drawn_from = state, self.app.settings
            self.redraw()

    def redraw(self) -> None:
        if not self.size:  # Hidden. It is drawn when it is next painted.
            self.grid = CellGrid(0, 0)
            self.refresh()
            return
        old, self.grid = self.grid, self.draw()
        if self._palette is not self.app.palette or old.region != self.grid.region:
            self._palette = self.app.palette
            self.refresh()
            return
        if changes := changed_regions(old, self.grid):
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        if self.grid.region.size != self.size:  # A resize is painted before it is announced.
            self.grid, self._palette = self.draw(), self.app.palette
        row = self.grid.rows[y]
        strip = strip_of(row, self.app.palette)
        hovered = self._hovered
        if hovered and y == hovered.y + hovered.height // 2 + (hovered.height > 4):
            before, under, after = strip.divide(
                [hovered.x, min(hovered.right, len(row) - 1), len(row)]
            )
            return Strip.join([before, under.apply_style(_HOVER), after])
        return strip

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (found := self.grid.target_at(event.x, event.y)):
            self.post_message(self.Clicked(self, found[1]))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        found = self.grid.target_at(event.x, event.y)
        self._hover(found[0] if found else None)

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, region: Region | None) -> None:
        if region != self._hovered:
            self.refresh(*(each for each in (self._hovered, region) if each))
            self._hovered = region


def strip_of(row: list[Cell], palette: Palette) -> Strip:
    segments = [
        Segment("".join([cell.character for cell in cells]), palette.style(*look))
        for look, cells in groupby(row, key=itemgetter(1, 2, 3))
    ]
    return Strip(segments, len(row))


def changed_regions(old: CellGrid, new: CellGrid) -> list[Region]:
    """Whole rows, since that is what Textual renders. Only their changed cells are sent."""
    rows = enumerate(zip(old.rows, new.rows, strict=True))
    return [Region(0, y, new.width, 1) for y, (was, now) in rows if was != now]


class Picture(GridView):
    """Its children, if any, lie on top of it."""

    def __init__(
        self,
        paint: Callable[[CellGrid], object],
        *children: Widget,
        background: str = "felt",
        id: str | None = None,
    ) -> None:
        super().__init__(*children, id=id)
        self._paint, self._background = paint, background

    def draw(self) -> CellGrid:
        grid = CellGrid(*self.size, self._background)
        self._paint(grid)
        return grid
