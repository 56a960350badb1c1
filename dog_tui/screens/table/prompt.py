"""The prompt at a table: the text being typed, and what it would mean."""

import time

from dog_tui.commands.preview import Preview
from dog_tui.geometry.box import Box
from dog_tui.session.player_session import PlayerSession
from dog_tui.widgets.line_editor import LineEditor
from dog_tui.widgets.sheet import Sheet

_REPEAT_SECONDS = 0.75  # A held key repeats sooner than this, even the first time.


class Prompt:
    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        self._editor = LineEditor()
        self._peeked: tuple[str, Preview] | None = None
        self._kept_at: float | None = None

    @property
    def text(self) -> str:
        return self._editor.text

    @property
    def peek(self) -> Preview | None:
        """None while nothing is typed."""
        if not self.text.strip():
            return None
        if self._peeked is None or self._peeked[0] != self.text:
            self._peeked = self.text, self._session.preview(self.text)
        return self._peeked[1]

    def reconsider(self) -> None:
        """The same words may mean something else now."""
        self._peeked = None

    def type(self, text: str) -> None:
        if self._kept_at is not None:
            self.clear()
        self._editor.insert(text if self.text else text.lstrip())

    def edit(self, key: str) -> bool:
        """Whether the key was used up."""
        if key == "tab" and self.peek:
            self._editor.set(self.peek.completion or self.text)
        elif not (self.text and self._editor.edit(key)):
            return False
        self._kept_at = None
        return True

    def keep(self, text: str) -> None:
        """Holds a move typed out of turn, until a fresh Enter plays it or typing replaces it."""
        if not self.text:
            self._editor.set(text)
            self._kept_at = time.monotonic()

    def submit(self) -> str | None:
        """Empties the prompt and gives its line, unless Enter is only being held down."""
        text, now = self.text, time.monotonic()
        if self._kept_at is not None and now - self._kept_at < _REPEAT_SECONDS:
            self._kept_at = now
            return None
        self.clear()
        return text

    def clear(self) -> None:
        self._editor.set("")
        self._kept_at = None

    def draw(self, sheet: Sheet, row: Box, tip: str) -> None:
        sheet.fill(row)
        sheet.put(row.x, row.y, ">", "bold accent")
        ghost = self.peek.completion[len(self.text) :] if self.peek else f" {tip}"
        self._editor.draw(sheet, Box(row.x + 2, row.y, row.width - 2), ghost)
