"""Textual's input, for one line of safe text that arrives in order."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Offset, Size
from textual.reactive import reactive
from textual.screen import Screen
from textual.widgets import Input

from dog_tui.tui.drawing.text_cells import printable

_LONGEST_LINE = 400


class TextField(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+h", "delete_left", show=False),
        Binding("ctrl+backspace,alt+backspace", "delete_left_word", show=False),
        Binding("alt+left,alt+b", "cursor_left_word", show=False),
        Binding("alt+right,alt+f", "cursor_right_word", show=False),
    ]

    # Textual would lay the whole screen out again whenever the text grows.
    virtual_size = reactive(Size(0, 0))

    def __init__(self, value: str = "", *, password: bool = False) -> None:
        super().__init__(value, password=password, select_on_focus=False, compact=True)
        self.cursor_blink = False  # Blinking would write to the terminal for ever.
        # Called within the key's own turn; `Input.Changed` would arrive after later keys.
        self.on_edit: Callable[[], object] = lambda: None

    def type_text(self, text: str) -> None:
        line = printable("".join(" " if each.isspace() else each for each in text[:_LONGEST_LINE]))
        line = line if self.value or self.password else line.lstrip()
        self.replace(line[: _LONGEST_LINE - len(self.value)], *self.selection)

    def set_line(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)

    @property
    def cursor_screen_offset(self) -> Offset:
        """At the end of the line, Textual's is one cell too far."""
        return super().cursor_screen_offset - (self.cursor_at_end, 0)

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._place_cursor, immediate=True)

    def _place_cursor(self, screen: Screen[object]) -> None:
        """Input methods and screen readers go by the terminal's own cursor."""
        if screen.is_active:
            self.app.cursor_position = self.cursor_screen_offset

    def watch_value(self) -> None:
        if self.is_mounted:
            self.on_edit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit"  # Enter is the screen's.
