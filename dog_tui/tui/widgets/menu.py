"""A list of things to do and values to change, and the panel that frames it."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from dog_tui.tui.drawing.text_cells import cut, printable, width, wrap
from dog_tui.tui.widgets.paragraph import Paragraph


class MenuItem(NamedTuple):
    id: str  # Keeps the cursor in place while the other items change.
    label: str
    select: Callable[[], object] | None = None
    value: str = ""
    change: Callable[[int], object] | None = None  # Takes 1 for the next value, or -1.
    about: str = ""


class MenuList(OptionList, inherit_bindings=False):
    """Calls an item back at once instead of posting a message, so that no key can overtake it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "choose", key_display="↑↓"),
        Binding("right", "change(1)", "change", key_display="←→"),
        Binding("enter", "select", "select"),
        Binding("up", "cursor_up", show=False),
        Binding("left", "change(-1)", show=False),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("pagedown", "page_down", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.items: Sequence[MenuItem] = ()
        self._rows: list[tuple[str, str]] = []

    @property
    def current(self) -> MenuItem | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[MenuItem], *, highlight_first: bool = True) -> None:
        before, index = self.current, self.highlighted
        self.items = items
        rows = [(item.id, self._row(item)) for item in items]
        if rows == self._rows:
            return
        self._rows = rows
        self.refresh_bindings()
        self.set_options(Option(Content(text)) for _, text in rows)
        if items and (before or highlight_first):
            self.highlighted = min(index or 0, len(items) - 1)
        if before:
            self.point_at(before.id)

    def point_at(self, item_id: str) -> None:
        for index, item in enumerate(self.items):
            if item.id == item_id:
                self.highlighted = index

    def on_resize(self) -> None:
        self.show(self.items, highlight_first=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "change":
            return any(item.change for item in self.items)
        return bool(self.items)

    def action_select(self) -> None:
        if (item := self.current) and item.select:
            item.select()
        else:
            self.action_change(1)

    def action_change(self, step: int) -> None:
        if (item := self.current) and item.change:
            item.change(step)

    def _row(self, item: MenuItem) -> str:
        label = printable(item.label)
        if not item.value:
            return f" {label}"
        value = printable(f"◂ {item.value} ▸" if item.change else f"{item.value}  ")
        room = (self.scrollable_content_region.width or 40) - 2
        label = cut(label, max(room // 2, room - width(value) - 1))
        return f" {label}{' ' * max(1, room - width(label) - width(value))}{value}"


_NARROWEST, _FRAME_COLUMNS = 56, 6
TEXT_COLUMNS = _NARROWEST - _FRAME_COLUMNS
_ROWS_AROUND, _ABOUT_ROWS = 4, 3  # Around it are its frame, the status bar and the footer.
_LEAST_MENU_ROWS = 3


class MenuPanel(Vertical):
    def __init__(self) -> None:
        self.menu = MenuList()
        self._problems, self._intro = Paragraph(classes="problem"), Paragraph(classes="intro")
        self._about = Paragraph(classes="about")
        super().__init__(self._problems, self._intro, self.menu, self._about, classes="panel")

    def show(
        self, items: Sequence[MenuItem], intro: Sequence[str], problems: Sequence[str] = ()
    ) -> None:
        """In a low window the menu scrolls, and then the texts are cut."""
        self._problems.show(*problems)
        self._intro.show(*intro)
        self.menu.show(items)
        self.on_option_list_option_highlighted()
        width, height = self.app.size
        rows, least = height - _ROWS_AROUND, min(len(items), _LEAST_MENU_ROWS)
        for text in (self._problems, self._intro):
            needed = len(wrap(text.text, min(width, _NARROWEST) - _FRAME_COLUMNS))
            text.styles.max_height = given = max(1, min(needed, rows - least - 1))
            rows -= given + 1 if text.text else 0
        self._about.display = any(item.about for item in items) and rows - _ABOUT_ROWS >= 2 * least
        self.menu.styles.max_height = max(1, rows - _ABOUT_ROWS * self._about.display)

    def on_option_list_option_highlighted(self) -> None:
        self._about.show(self.menu.current.about if self.menu.current else "")
