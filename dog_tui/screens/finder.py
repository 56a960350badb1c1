"""Lists the tables on the LAN as they come and go, and takes an address where none shows."""

from __future__ import annotations

import asyncio
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING

from dog_tui.i18n.text_line import TextLine
from dog_tui.screens.arriving import Joining
from dog_tui.screens.pages import Entry, MenuPage
from dog_tui.screens.shell import Shell
from dog_tui.text.found_tables import table_facts
from dog_tui.widgets.line_editor import LineEditor
from dog_tui.widgets.menu import GAP, Item
from dog_tui.widgets.sheet import Span

if TYPE_CHECKING:
    from dog_net.discovery import FoundTable

_OTHERS_ANSWER_WITHIN = 0.5  # Seconds.


class Finder(MenuPage):
    def __init__(self, shell: Shell, watch: bool = False, at_once: bool = False) -> None:
        """With `at_once`, a table that turns out to be the only one is joined unasked."""
        super().__init__(shell)
        self._watch = watch
        self._tables: list[FoundTable] = []
        self._address = ""
        self._one_answered = asyncio.Event()
        shell.spawn(self, self._browse())
        if at_once:
            shell.spawn(self, self._join_the_only_one())

    def heading(self) -> str:
        return self.words("screens.title.join")

    def intro(self) -> list[Span]:
        if self._tables:
            return [(self.words("screens.finder.found", count=len(self._tables)), "bold")]
        return [
            (self.words("screens.finder.looking"), "bold"),
            (self.words("screens.finder.tip"), "faint"),
        ]

    def items(self) -> list[Item]:
        words = self.words
        role = words(f"screens.finder.{'watcher' if self._watch else 'player'}")
        return [
            *map(self._item, self._tables),
            *[GAP] * bool(self._tables),
            Item("address", words("screens.finder.address"), self._ask_address),
            Item("role", words("screens.finder.role"), value=role, turn=self._turn_role),
            self.back_item(),
        ]

    def _item(self, table: FoundTable) -> Item:
        value = ", ".join(table_facts(self.words, table))
        join = partial(self._join, table)
        return Item(table.id, table.name, join, value, about=str(table.addresses[0]))

    def _turn_role(self, _step: int) -> None:
        self._watch = not self._watch

    def _ask_address(self) -> None:
        asking = TextLine(self.words("screens.finder.ask_address"))
        self.shell.push(Entry(self.shell, asking, LineEditor(self._address), self._join))

    def _join(self, table: str | FoundTable) -> None:
        if isinstance(table, str):
            self._address = table
        self.shell.push(Joining(self.shell, table, self._watch))

    async def _browse(self) -> None:
        async with aclosing(self.shell.launcher.browse()) as changes:
            async for tables in changes:
                self._tables = tables
                if tables:
                    self._one_answered.set()
                self.shell.repaint()

    async def _join_the_only_one(self) -> None:
        """Waits for a table if there is none yet, as when the guests are quicker than the host."""
        await self._one_answered.wait()
        await asyncio.sleep(_OTHERS_ANSWER_WITHIN)
        if len(self._tables) == 1 and self.shell.top is self:
            self.shell.pop(self, instead=Joining(self.shell, self._tables[0], self._watch))
