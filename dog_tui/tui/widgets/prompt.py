"""Lines to type on: a field for safe text, and the prompt with its completion and history."""

import time
from collections.abc import Callable
from typing import ClassVar

from textual import getters
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Size
from textual.reactive import reactive
from textual.screen import Screen
from textual.widgets import Input

from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.text_cells import printable

_LONGEST_LINE = 400


class TextField(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+h", "delete_left", show=False),
        Binding("ctrl+backspace,alt+backspace", "delete_left_word", show=False),
        Binding("alt+left,alt+b", "cursor_left_word", show=False),
        Binding("alt+right,alt+f", "cursor_right_word", show=False),
    ]

    app = getters.app(DogApp)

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


REPEAT_SECONDS = 0.75  # A held key repeats sooner than this, even the first time.
_MOST_REMEMBERED = 100


class Prompt(TextField):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", show=False),
        Binding("ctrl+p,ctrl+up,shift+up", "recall(-1)", show=False),
        Binding("ctrl+n,ctrl+down,shift+down", "recall(1)", show=False),
    ]

    def __init__(self, history: list[str]) -> None:
        super().__init__()
        self._history = history
        self._recalled: int | None = None
        self._kept: tuple[str, float] | None = None

    @property
    def shows_history(self) -> bool:
        return self._recalled is not None and self.value == self._history[self._recalled]

    @property
    def is_kept(self) -> bool:
        """Whether the line is only held, so that typing replaces it."""
        return self._kept is not None and self._kept[0] == self.value

    def suggest(self, line: str) -> None:
        """Shows the rest of the line in grey, for Tab or Right to take."""
        self._suggestion = line

    def type_text(self, text: str) -> None:
        if self.is_kept:
            self.clear()
        self._kept = None
        super().type_text(text)

    def keep(self, line: str) -> None:
        """Holds a remark or an early move, until a fresh Enter sends it or typing replaces it."""
        if not self.value:
            self.set_line(line)
            self._kept = line, time.monotonic()

    def forget(self) -> None:
        self._kept = self._recalled = None
        self.clear()

    def take_line(self) -> str | None:
        """Empties the prompt and gives its line, unless Enter is only being held down."""
        line, now = self.value, time.monotonic()
        if self._kept and self._kept[0] == line and now - self._kept[1] < REPEAT_SECONDS:
            self._kept = line, now
            return None
        if self._history[-1:] != [line]:
            self._history[:] = [*self._history, line][-_MOST_REMEMBERED:]
        self.forget()
        return line

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An empty prompt leaves the arrows, Backspace and Tab to the screen."""
        if action in ("recall", "paste"):
            return True
        return bool(self.value) and super().check_action(action, parameters)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No line begins with a space, so a screen may have a use for that key."""
        return bool(self.value or key != "space") and super().check_consume_key(key, character)

    def action_complete(self) -> None:
        self.set_line(self._suggestion or self.value)

    def action_recall(self, step: int) -> None:
        count = len(self._history)
        index = (
            self._recalled if self._recalled is not None and self.shows_history else count
        ) + step
        self._recalled = max(0, index) if count and index < count else None
        self.set_line("" if self._recalled is None else self._history[self._recalled])
