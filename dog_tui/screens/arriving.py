"""The wait while a table is opened or joined, and what happens when that fails."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.launch.api import LaunchError, TableHandle
from dog_tui.screens.pages import Entry, MenuPage
from dog_tui.screens.shell import Shell
from dog_tui.widgets.line_editor import LineEditor
from dog_tui.widgets.menu import Item
from dog_tui.widgets.sheet import Span

if TYPE_CHECKING:
    from dog_net.discovery import FoundTable


class Arriving(MenuPage):
    """Gives way to the table. As the only screen it has nowhere to go back to, so it raises."""

    def __init__(self, shell: Shell, open_visit: Callable[[], Awaitable[TableHandle]]) -> None:
        super().__init__(shell, armed=False)
        self._open_visit = open_visit
        self._doing = "opening"
        self._try()

    def intro(self) -> list[Span]:
        return [] if self.problems else [(self.words(f"screens.arriving.{self._doing}"), "")]

    def items(self) -> list[Item]:
        return [self.back_item()]

    def _try(self) -> None:
        self.problems = []
        self.shell.spawn(self, self._arrive())

    async def _arrive(self) -> None:
        try:
            visit = await self._open_visit()
        except LaunchError as error:
            return self._failed(error)
        from dog_tui.screens.table.screen import TableScreen

        return self.shell.arrive(TableScreen(self.shell, visit.client, visit))

    def _failed(self, error: LaunchError) -> None:
        if self.shell.is_only(self):
            raise error
        self.problems = [str(error)]
        self.menu.point_at("back")


class Joining(Arriving):
    def __init__(self, shell: Shell, table: "str | FoundTable", watch: bool) -> None:
        self._password: str | None = None
        super().__init__(
            shell,
            lambda: shell.launcher.join(
                table, password=self._password, watch=watch, on_waiting=self._knocked
            ),
        )
        self._doing = "joining"

    def _knocked(self) -> None:
        self._doing = "knocking"
        self.shell.repaint()

    def _failed(self, error: LaunchError) -> None:
        if not error.wants_password:
            return super()._failed(error)
        self.problems = [str(error)]
        self.menu.point_at("back")
        wrong = self._password is not None
        asking = self.words(f"screens.arriving.{'wrong_password' if wrong else 'password'}")
        line = TextLine(asking, Tone.PROBLEM if wrong else Tone.REPLY)
        return self.shell.push(Entry(self.shell, line, LineEditor(secret=True), self._retry))

    def _retry(self, password: str) -> None:
        self._password = password
        self._try()
