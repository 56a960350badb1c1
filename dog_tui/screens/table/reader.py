"""What there is to read at a table: the story or the help, in a panel or over the whole screen."""

from collections.abc import Sequence

from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.widgets.story import Story


class Reader:
    def __init__(self) -> None:
        self.story = Story()
        self.has_panel = True  # Whether the screen has room for one at its present size.
        self._help: Story | None = None
        self._log_is_open = False

    @property
    def shown(self) -> Story:
        return self._help or self.story

    @property
    def is_open(self) -> bool:
        """Whether there is something for Escape to close."""
        return self._help is not None or self._log_is_open

    @property
    def covers_screen(self) -> bool:
        return self._log_is_open or (self.is_open and not self.has_panel)

    def tell(self, lines: Sequence[TextLine], must_be_read: bool = False) -> None:
        """What must be read is shown from its start, over the screen if there is no panel."""
        self.story.add(lines, from_their_start=must_be_read)
        if must_be_read and lines:
            self._help, self._log_is_open = None, self._log_is_open or not self.has_panel

    def begin_anew(self) -> None:
        """A new game is a new story. What people said stays."""
        self.story = Story(line for line in self.story.lines if line.tone is Tone.CHAT)

    def open_log(self) -> None:
        self._help, self._log_is_open = None, True

    def toggle_help(self, lines: Sequence[TextLine]) -> None:
        self._help, self._log_is_open = None if self._help else Story(lines, from_top=True), False

    def close(self) -> None:
        self._help, self._log_is_open = None, False
        self.story.show_newest()

    def scroll(self, pages: float) -> None:
        if self.has_panel or self.is_open:
            self.shown.scroll(pages)
        else:
            self.open_log()
