"""What the lobby, the game and the result have in common."""

from typing import Protocol

from dog_tui.launcher import Visit
from dog_tui.prompt.replies import Peek, Reply
from dog_tui.screens.shell import Shell
from dog_tui.sitting import Sitting
from dog_tui.story.words import Words
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.story import Story


class TableSide(Protocol):
    """The table screen, as its panes and its menu see it."""

    shell: Shell
    sitting: Sitting
    visit: Visit | None  # The tutorial has none.
    story: Story
    aside: Story | None  # Help or the log, while it is open.

    @property
    def words(self) -> Words: ...

    @property
    def peek(self) -> Peek | None:
        """What the text in the prompt means, if there is any."""

    def enter(self, text: str) -> None:
        """As if the line had been typed."""

    def follow(self, reply: Reply) -> None: ...

    def toggle_help(self) -> None: ...

    def clear_prompt(self) -> None: ...

    def show_result(self, shown: bool) -> None: ...

    def ask_to_leave(self, for_good: bool = False) -> None: ...


class Pane(Protocol):
    @property
    def shows_story(self) -> bool:
        """Whether the story has a place of its own at this size."""

    def draw(self, sheet: Sheet) -> None:
        """Everything above the prompt."""

    def press(self, key: str) -> None:
        """An arrow, Enter or Backspace that the prompt had no use for."""

    def hints(self) -> list[Hint]: ...
