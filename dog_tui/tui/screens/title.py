"""The title screen: a menu beside the game's picture."""

from collections.abc import Sequence

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.drawing.title_picture import draw_title_picture
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.widgets.grid_view import Picture
from dog_tui.tui.widgets.status_bar import StatusBar, badge


class TitleScreen(MenuScreen):
    is_title = True  # It needs only the styles in app.tcss.

    def __init__(self) -> None:
        super().__init__()
        self._problems_at_start = self.app.take_problems()

    @property
    def problems(self) -> Sequence[str]:
        return [*self._problems_at_start, *super().problems]

    def compose_page(self) -> Widget:
        menu = Vertical(super().compose_page(), id="title-menu")
        return Horizontal(Picture(self._draw_picture, id="logo"), menu, id="title")

    def show(self) -> None:
        super().show()
        self.query_one(StatusBar).show(badge("DOG"), self.catalog("screens.title.motto"))

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#logo", Picture).redraw()

    def _draw_picture(self, grid: CellGrid) -> None:
        # A narrow window has the sentence below the menu.
        item = None if self.has_class("-narrow") else self.menu.current
        draw_title_picture(grid, self.app.palette, item.about if item else "")
