"""The wait while a table is opened or joined, and what is offered when that fails."""

from collections.abc import Awaitable, Callable

from textual import work

from dog_tui.launch.api import LaunchError, TableHandle
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.widgets.menu import MenuItem


class ConnectingScreen(MenuScreen):
    """Gives way to the table. As the only screen it has nowhere to go back to, so it raises."""

    def __init__(self, open_table: Callable[[], Awaitable[TableHandle]]) -> None:
        super().__init__()
        self._open_table = open_table
        self.doing = "opening"

    def intro(self) -> list[str]:
        return [] if self.problems else [self.words(f"screens.connecting.{self.doing}")]

    def items(self) -> list[MenuItem]:
        """None while it waits, so that an Enter too many does not call the whole thing off."""
        return [self.back_item()] if self.problems else []

    def on_mount(self) -> None:
        self.call_after_refresh(self.connect)

    @work(exclusive=True)
    async def connect(self) -> None:
        self.problems = []
        self.show()
        try:
            handle = await self._open_table()
        except LaunchError as error:
            self.failed(error)
            return
        from dog_tui.tui.screens.table.controller import TableController

        TableController(self.app, handle.client, handle).open()

    def failed(self, error: LaunchError) -> None:
        if self in self.app.screen_stack[:2]:
            raise error
        self.problems = [str(error)]
        self.show()


class JoiningScreen(ConnectingScreen):
    def __init__(self, join: Callable[..., Awaitable[TableHandle]]) -> None:
        """`join` takes `password` and `on_waiting`, as the launcher's `join` and `rejoin` do."""
        super().__init__(lambda: join(password=self._password, on_waiting=self._knocked))
        self._password: str | None = None
        self.doing = "joining"

    def failed(self, error: LaunchError) -> None:
        if not error.wants_password:
            super().failed(error)
            return
        from dog_tui.tui.screens.dialogs import InputDialog

        self.problems = [str(error)]
        key = "password" if self._password is None else "wrong_password"
        self.app.push_screen(
            InputDialog(self.words(f"screens.connecting.{key}"), self._retry, secret=True)
        )

    def _knocked(self) -> None:
        self.doing = "knocking"
        self.show()

    def _retry(self, password: str) -> None:
        self._password = password
        self.connect()
