"""Buttons that lie where the hand would, chosen with Left and Right."""

from collections.abc import Sequence

from textual.geometry import Region

from dog_tui.tui.drawing.cards import draw_button
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.widgets.grid_view import GridView
from dog_tui.tui.widgets.menu import MenuItem

_WIDEST = 22


class ButtonRow(GridView):
    items: Sequence[MenuItem] = ()
    _chosen: str | None = None

    @property
    def current(self) -> MenuItem | None:
        return next((item for item in self.items if item.id == self._chosen), None)

    def show(self, items: Sequence[MenuItem]) -> None:
        self.items = items
        self.redraw()

    def fits(self, items: Sequence[MenuItem]) -> bool:
        return sum(self._least_width(item) + 1 for item in items) < self.app.size.width

    def point_at(self, item_id: str | None) -> None:
        self._chosen = item_id
        self.redraw()

    def move(self, step: int) -> None:
        ids = [item.id for item in self.items]
        if self._chosen in ids:
            self.point_at(ids[(ids.index(self._chosen) + step) % len(ids)])
        elif ids:
            self.point_at(ids[::step][0])

    def press(self) -> None:
        if (item := self.current) and item.select:
            item.select()
        elif item and item.change:
            item.change(1)

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        message.stop()
        self.point_at(str(message.target))
        self.press()

    def draw(self) -> CellGrid:
        grid, palette = CellGrid(*self.size, "track"), self.app.palette
        details = {item.id: _detail(item) for item in self.items}
        widths = {item.id: self._least_width(item) for item in self.items}
        shown = list(self.items)
        while len(shown) > 1 and not self.fits(shown):
            shown.pop(0 if shown[-1].id == self._chosen else -1)
        sizes = [widths[item.id] for item in shown]
        if sum(sizes) + 2 * len(sizes) < grid.width:  # Keeps the longest text off the edge.
            sizes = [size + 1 for size in sizes]
        while sizes and sum(sizes) + len(sizes) < grid.width - 1 and min(sizes) < _WIDEST:
            sizes[sizes.index(min(sizes))] += 1
        x, height = max(0, grid.width + 1 - sum(sizes) - len(sizes)) // 2, min(4, grid.height)
        for item, columns in zip(shown, sizes, strict=True):
            region = Region(x, (grid.height - height) // 2, columns, height)
            draw_button(
                grid, palette, region, item.label, details[item.id], item.id == self._chosen
            )
            grid.add_target(region, item.id)
            x += columns + 1
        if shown and shown[0] is not self.items[0]:
            grid.write(0, grid.height // 2, Span("◂", "accent"))
        if shown and shown[-1] is not self.items[-1]:
            grid.write(grid.width - 1, grid.height // 2, Span("▸", "accent"))
        return grid

    def _least_width(self, item: MenuItem) -> int:
        """With room for the mark of the chosen one, or for a margin on both sides."""
        frame = 0 if self.app.palette.shaded else 2
        return max(width(item.label), width(_detail(item))) + 2 + frame


def _detail(item: MenuItem) -> str:
    return f"▴ {item.value} ▾" if item.change else item.value
