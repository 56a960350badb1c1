"""A widget that shows whatever a drawing function draws."""

from collections.abc import Callable

from textual.widget import Widget

from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.widgets.grid_view import GridView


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
