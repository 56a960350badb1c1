"""The wait while a table is opened or joined, and what is offered when that fails."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import work

from dog_tui.session.table_handle import LaunchError, TableHandle
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.widgets.menu import MenuItem


class ConnectingScreen(MenuScreen):
    """Gives way to the table. As the only screen it has nowhere to go back to, so it raises."""

    def __init__(self, open_table: Callable[[], Awaitable[TableHandle]]) -> None:
        super().__init__()
        self._open_table = open_table
        self.doing = "opening"

    def intro(self) -> list[str]:
        return [] if self.problems else [self.catalog(f"screens.connecting.{self.doing}")]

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
        from dog_tui.session.player_session import PlayerSession
        from dog_tui.tui.screens.table.controller import TableController

        session = PlayerSession(handle.client, self.app.store, handle=handle)
        TableController(self.app, session).open()

    def failed(self, error: LaunchError) -> None:
        if self in self.app.screen_stack[:2]:
            raise error
        self.problems = [str(error)]
        self.show()


class JoiningScreen(ConnectingScreen):
    def __init__(self, join: Callable[..., Awaitable[TableHandle]], may_watch: bool = True) -> None:
        """`join` is the launcher's, with its table filled in. `rejoin` cannot watch."""
        super().__init__(self._open)
        self._join, self._may_watch, self._waits_for_seat = join, may_watch, False
        self._password: str | None = None
        self._afresh = False
        self.doing = "joining"

    def heading(self) -> str:
        return self.catalog("screens.title.join")

    def failed(self, error: LaunchError) -> None:
        from dog_tui.tui.screens.dialogs import InputDialog, QuestionDialog

        if error.is_full and self._may_watch and not self._waits_for_seat:
            self.problems = [str(error)]
            answers = [
                (self.catalog("screens.back"), self.close),
                (self.catalog("screens.connecting.watch"), self._watch_instead),
            ]
            self.app.push_screen(QuestionDialog(self.catalog("session.watch_instead"), answers))
            return
        if error.is_suspect and not self._afresh:
            self.problems = [str(error)]
            answers = [
                (self.catalog("screens.back"), self.close),
                (self.catalog("session.afresh.join"), self._join_afresh),
            ]
            question = f"{error} {self.catalog('session.afresh.ask')}"
            self.app.push_screen(QuestionDialog(question, answers))
            return
        if not error.wants_password:
            super().failed(error)
            return

        self.problems = [str(error)]
        key = "password" if self._password is None else "wrong_password"
        self.app.push_screen(
            InputDialog(self.catalog(f"screens.connecting.{key}"), self._retry, secret=True)
        )

    async def _open(self) -> TableHandle:
        from dog_net.protocol.requests import TakeSeat

        join = partial(
            self._join, password=self._password, afresh=self._afresh, on_waiting=self._knocked
        )
        if not self._waits_for_seat:
            return await join()
        handle = await join(watch=True)
        handle.client.send(TakeSeat())
        return handle

    def _watch_instead(self) -> None:
        self._waits_for_seat = True
        self.connect()

    def _join_afresh(self) -> None:
        self._afresh = True
        self.connect()

    def _knocked(self) -> None:
        self.doing = "knocking"
        self.show()

    def _retry(self, password: str) -> None:
        self._password = password
        self.connect()
