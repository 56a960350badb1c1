"""The screens away from a table: a framed panel with a menu to choose from, or a text to read."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from dog_tui.flows.front_end import Menu, Option, Pick
from dog_tui.language.text_line import TextLine
from dog_tui.tui.drawing.page_frame import draw_page_frame
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.widgets.grid_view import Picture
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.menu import MenuItem, MenuPanel
from dog_tui.tui.widgets.status_bar import StatusBar, badge
from dog_tui.tui.widgets.text_log import TextLog


class VisitedScreen(BaseScreen):
    """One that is opened from another, and leads back there."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "back", key_display="Esc"),
        Binding("backspace", "close", show=False),
        Binding("f1", "help", "help", key_display="?"),
        Binding("question_mark", "help", show=False),
    ]
    HELP_TOPIC: ClassVar[str] = "menus"  # A key of `screens.help`.

    def action_help(self) -> None:
        from dog_tui.tui.screens.dialogs import TextDialog

        lines = map(TextLine, self.catalog.variants(f"screens.help.{self.HELP_TOPIC}"))
        self.app.push_screen(TextDialog(self.catalog("screens.help.title"), list(lines)))


class PageScreen(VisitedScreen):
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


class ChoiceScreen(PageScreen):
    """Shows a flow's menus, one after another. It never closes by itself: it only answers."""

    def __init__(self) -> None:
        super().__init__()
        self.offered = Menu("", ())
        self.answer: Callable[[Pick | None], object] = lambda _: None
        # It then has no Back to pick, so that an Enter too many does not call the work off.
        self.is_waiting = False

    @property
    def cursor(self) -> str:
        raise NotImplementedError

    def point_at(self, option: str) -> None:
        raise NotImplementedError

    def offer(self, menu: Menu, *, moves_cursor: bool = True) -> None:
        self.offered = menu
        if self.is_mounted:
            self.refresh_bindings()
            self.show()
            if moves_cursor:
                self.point_at(menu.cursor)

    def heading(self) -> str:
        return self.offered.heading

    def item(self, option: Option) -> MenuItem:
        def pick(step: int = 1) -> None:
            self.answer(Pick(option.id, step=step))

        change = pick if option.steps else None
        return MenuItem(option.id, option.label, pick, option.value, change, option.about)

    def close(self) -> None:
        self.answer(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "close" or self.offered.back is not None


class MenuScreen(ChoiceScreen):
    """Some text, a list, and a sentence about the option under the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "verb('delete')", "delete", key_display="d"),
        Binding("D,delete", "verb('delete')", show=False),
        Binding("c", "verb('review')", "coach", key_display="c"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._panel = MenuPanel()
        self.menu = self._panel.menu

    @property
    def cursor(self) -> str:
        return self.menu.current.id if self.menu.current else ""

    def point_at(self, option: str) -> None:
        if option:
            self.menu.point_at(option)
        elif self.menu.items:
            self.menu.highlighted = 0

    @property
    def problems(self) -> Sequence[str]:
        return self.offered.problems

    def compose_page(self) -> Widget:
        return self._panel

    def on_mount(self) -> None:
        self.set_focus(self.menu)
        self.menu.show(self._items())
        self.point_at(self.offered.cursor)

    def show(self) -> None:
        self._panel.show(self._items(), self.offered.intro, self.problems)
        super().show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "verb":
            return bool(self.offered.options) and parameters[0] in self.offered.verbs
        return super().check_action(action, parameters)

    def action_verb(self, verb: str) -> None:
        if any(option.id == self.cursor for option in self.offered.options):
            self.answer(Pick(self.cursor, verb))

    def _items(self) -> list[MenuItem]:
        items, back = list(map(self.item, self.offered.options)), self.offered.back
        if back is not None and not self.is_waiting:
            items.append(MenuItem("back", back or self.catalog("screens.back"), self.close))
        return items


class TextScreen(PageScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_text(0.25)", "scroll", key_display="↑↓"),
        Binding("up", "scroll_text(-0.25)", show=False),
        Binding("pagedown,space,enter", "scroll_text(1)", show=False),
        Binding("pageup", "scroll_text(-1)", show=False),
    ]

    def __init__(self, heading: str, lines: Callable[[int], Sequence[TextLine]]) -> None:
        """`lines` is given the width that there is room for."""
        super().__init__()
        self._heading, self._lines, self._text = heading, lines, TextLog(follows=False)

    def heading(self) -> str:
        return self._heading

    def compose_page(self) -> Widget:
        return Vertical(self._text, classes="panel")

    def show(self) -> None:
        self._text.show(self._lines(self._text.size.width - 1))
        super().show()

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)  # Lines may go by the new width.

    def action_scroll_text(self, pages: float) -> None:
        self._text.page(pages)
