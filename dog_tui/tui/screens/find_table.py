"""Lists the tables on the LAN as they come and go, and takes an address where none shows."""

from __future__ import annotations

from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING

from textual import work

from dog_tui.story.words.found_tables import table_facts
from dog_tui.tui.screens.connecting import JoiningScreen
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.widgets.menu import MenuItem

if TYPE_CHECKING:
    from dog_net.discovery import FoundTable

_OTHERS_ANSWER_WITHIN = 0.5  # Seconds.


class FindTableScreen(MenuScreen):
    def __init__(self, watch: bool = False, *, joins_only_table: bool = False) -> None:
        super().__init__()
        self._as_spectator, self._joins_only_table = watch, joins_only_table
        self._tables: list[FoundTable] = []
        self._address = ""

    def heading(self) -> str:
        return self.catalog("screens.title.join")

    def intro(self) -> list[str]:
        if self._tables:
            return [self.catalog("screens.finder.found", count=len(self._tables))]
        return [self.catalog("screens.finder.looking"), self.catalog("screens.finder.tip")]

    def items(self) -> list[MenuItem]:
        catalog = self.catalog
        role = catalog(f"screens.finder.{'watcher' if self._as_spectator else 'player'}")
        doctor = MenuItem("doctor", catalog("doctor.offer"), self._open_doctor)
        return [
            *map(self._item, self._tables),
            MenuItem("address", catalog("screens.finder.address"), self._ask_address),
            MenuItem("role", catalog("screens.finder.role"), value=role, change=self._change_role),
            *([] if self._tables else [doctor]),
            self.back_item(),
        ]

    def on_mount(self) -> None:
        self.call_after_refresh(self._browse)

    def _item(self, table: FoundTable) -> MenuItem:
        facts = ", ".join(table_facts(self.catalog, table))
        return MenuItem(
            table.id, table.name, partial(self._join, table), facts, about=str(table.addresses[0])
        )

    def _change_role(self, _step: int) -> None:
        self._as_spectator = not self._as_spectator
        self.show()

    def _ask_address(self) -> None:
        from dog_tui.tui.screens.dialogs import InputDialog

        question = self.catalog("screens.finder.ask_address")
        self.app.push_screen(InputDialog(question, self._join, self._address))

    def _open_doctor(self) -> None:
        from dog_tui.tui.screens.doctor import DoctorScreen

        self.app.push_screen(DoctorScreen())

    def _join(self, table: str | FoundTable) -> None:
        if isinstance(table, str):
            self._address = table
        self.app.push_screen(self._joining(table))

    def _joining(self, table: str | FoundTable) -> JoiningScreen:
        return JoiningScreen(partial(self.app.launcher.join, table, watch=self._as_spectator))

    @work
    async def _browse(self) -> None:
        async with aclosing(self.app.launcher.browse()) as changes:
            async for tables in changes:
                is_first, self._tables = bool(tables) and not self._tables, tables
                was_on_top = self.menu.highlighted == 0
                self.show()
                if is_first and was_on_top:
                    self.menu.point_at(tables[0].id)
                if is_first and self._joins_only_table:
                    self._joins_only_table = False
                    self.set_timer(_OTHERS_ANSWER_WITHIN, self._join_the_only_table)

    def _join_the_only_table(self) -> None:
        if len(self._tables) == 1 and self.is_active:
            self.app.close_screen(self, self._joining(self._tables[0]))
