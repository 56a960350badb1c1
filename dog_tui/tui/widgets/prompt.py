"""The line to type on at a table, with completion and history."""

import time
from typing import ClassVar

from textual.binding import Binding, BindingType

from dog_tui.tui.widgets.text_field import TextField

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

    def suggest(self, line: str) -> None:
        """Shows the rest of the line in grey, for Tab or Right to take."""
        self._suggestion = line

    def type_text(self, text: str) -> None:
        if self._kept and self._kept[0] == self.value:
            self.clear()
        self._kept = None
        super().type_text(text)

    def keep(self, line: str) -> None:
        """Holds a move typed out of turn, until a fresh Enter plays it or typing replaces it."""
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

    def action_complete(self) -> None:
        self.set_line(self._suggestion or self.value)

    def action_recall(self, step: int) -> None:
        count = len(self._history)
        index = (
            self._recalled if self._recalled is not None and self.shows_history else count
        ) + step
        self._recalled = max(0, index) if count and index < count else None
        self.set_line("" if self._recalled is None else self._history[self._recalled])
