"""A framed panel in the middle of the window: the base of the screens away from a table."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from dog_tui.tui.drawing.page_frame import draw_page_frame
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.menu import Menu, MenuItem
from dog_tui.tui.widgets.paragraph import Paragraph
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

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def compose_page(self) -> Widget:
        return Vertical(*self.compose_panel(), classes="panel")

    def compose(self) -> ComposeResult:
        yield StatusBar()
        yield Picture(
            lambda grid: draw_page_frame(grid, self.app.palette), self.compose_page(), id="frame"
        )
        yield KeyFooter()

    def show(self) -> None:
        self.query_one(StatusBar).show(badge("DOG"), self.heading())
        self.query_one(".panel").border_title = Content(self.heading())
        for picture in self.query(Picture):
            picture.redraw()
        super().show()

    def action_help(self) -> None:
        from dog_tui.tui.screens.dialogs import TextDialog

        self.app.push_screen(TextDialog.of_help(self.words, "menus"))


class MenuScreen(PageScreen):
    """Some text, a menu, and a sentence about the item under the cursor."""

    def __init__(self) -> None:
        super().__init__()
        self.problems: list[str] = []
        self.menu = Menu()
        self._problems_view, self._intro_view = (
            Paragraph(classes="problem"),
            Paragraph(classes="intro"),
        )
        self._about_view = Paragraph(classes="about")

    def intro(self) -> Sequence[str]:
        return ()

    def items(self) -> Sequence[MenuItem]:
        raise NotImplementedError

    def back_item(self, label: str = "back") -> MenuItem:
        return MenuItem("back", self.words(f"screens.{label}"), self.close)

    def compose_panel(self) -> ComposeResult:
        yield from (self._problems_view, self._intro_view, self.menu, self._about_view)

    def on_mount(self) -> None:
        self.set_focus(self.menu)

    def show(self) -> None:
        self._problems_view.show(*self.problems)
        self._intro_view.show(*self.intro())
        self.menu.show(self.items())
        self._about_view.display = any(item.about for item in self.menu.items)
        self.on_option_list_option_highlighted()
        super().show()

    def on_option_list_option_highlighted(self) -> None:
        self._about_view.show(self.menu.current.about if self.menu.current else "")
