"""A framed panel in the middle of the window: the base of the screens away from a table."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from dog_tui.tui.drawing.page_frame import draw_page_frame
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.menu_panel import MenuPanel
from dog_tui.tui.widgets.picture import Picture
from dog_tui.tui.widgets.status_bar import StatusBar, badge


class PageScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "back", key_display="Esc"),
        Binding("backspace", "close", show=False),
        Binding("f1", "help", "help", key_display="?"),
        Binding("question_mark", "help", show=False),
    ]

    def heading(self) -> str:
        return ""

    def compose_page(self) -> Widget:
        """It has the class `panel`, or holds a widget that does."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield StatusBar()
        yield Picture(
            lambda grid: draw_page_frame(grid, self.app.palette), self.compose_page(), id="frame"
        )
        yield KeyFooter()

    def show(self) -> None:
        self.query_one(StatusBar).show(badge("DOG"), self.heading())
        self.query_one(".panel").border_title = Content(self.heading())
        frame = self.query_one("#frame", Picture)
        frame.redraw_if_changed()
        for picture in frame.query(Picture):
            picture.redraw()
        super().show()

    def action_help(self) -> None:
        from dog_tui.tui.screens.dialogs import TextDialog

        self.app.push_screen(TextDialog.of_help(self.catalog, "menus"))


class MenuScreen(PageScreen):
    """Some text, a menu, and a sentence about the item under the cursor."""

    def __init__(self) -> None:
        super().__init__()
        self.problems: list[str] = []
        self._panel = MenuPanel()
        self.menu = self._panel.menu

    def intro(self) -> Sequence[str]:
        return ()

    def items(self) -> Sequence[MenuItem]:
        raise NotImplementedError

    def back_item(self, label: str = "back") -> MenuItem:
        return MenuItem("back", self.catalog(f"screens.{label}"), self.close)

    def compose_page(self) -> Widget:
        return self._panel

    def on_mount(self) -> None:
        self.set_focus(self.menu)

    def show(self) -> None:
        self._panel.show(self.items(), self.intro(), self.problems)
        super().show()
