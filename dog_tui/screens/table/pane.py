"""What the lobby, the game and the result have in common."""

from typing import Protocol

from dog_tui.geometry.box import Box
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import TableHandle
from dog_tui.screens.shell import Shell
from dog_tui.screens.table.prompt import Prompt
from dog_tui.screens.table.reader import Reader
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Result
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.sheet import Sheet


class TableSide(Protocol):
    """The table screen, as its panes and its menu see it."""

    shell: Shell
    session: PlayerSession
    visit: TableHandle | None  # The tutorial has none.
    prompt: Prompt
    reader: Reader
    result_is_shown: bool

    @property
    def words(self) -> Catalog: ...

    def enter(self, text: str) -> None:
        """As if the line had been typed."""

    def follow(self, reply: Result) -> None: ...

    def ask_to_leave(self) -> None: ...


class Pane(Protocol):
    def has_panel(self, screen: Box) -> bool:
        """Whether the story has a place of its own on a screen of this size."""

    def draw(self, sheet: Sheet) -> None:
        """Everything above the prompt."""

    def press(self, key: str) -> None:
        """An arrow, Enter or Backspace that the prompt had no use for."""

    def hints(self) -> list[Hint]: ...
