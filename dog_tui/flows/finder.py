"""Lists the tables on the LAN as they come and go, and takes an address where none shows."""

from __future__ import annotations

from contextlib import aclosing
from typing import TYPE_CHECKING, NoReturn

from dog_tui.flows.front_end import FrontEnd, Menu, MenuChanges, Option, Pick
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.pages import show_network_check
from dog_tui.flows.tables import get_a_place, join, play_at
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.summaries import table_facts

if TYPE_CHECKING:
    from dog_net.discovery import FoundTable

_OTHERS_ANSWER_WITHIN = 0.5  # Seconds.


async def find_table(
    front: FrontEnd, launcher: Launcher, watch: bool = False, *, joins_only_table: bool = False
) -> None:
    """With `joins_only_table`, the player is asked only if there is none or there are several."""
    # Lines cannot be taken back, so line mode looks before it lists.
    tables = await launcher.find_tables() if front.is_plain else []
    if joins_only_table and (len(tables) == 1 or front.is_script):
        table = tables[0] if len(tables) == 1 else await _chosen_by_script(front, tables)
        if table:
            await join(front, launcher, table, watch)
    else:
        await _Finder(front, launcher, tables, watch, joins_only_table).run()


async def _chosen_by_script(front: FrontEnd, tables: list[FoundTable]) -> FoundTable | None:
    """A line other than a table's number was meant as a move, and is never tried as an address."""

    def refuse(_line: str) -> NoReturn:
        addresses = ", ".join(str(table.addresses[0]) for table in tables)
        raise LaunchError(front.catalog("launch.several_tables", tables=addresses))

    if not tables:
        raise LaunchError(front.catalog("launch.no_table"))
    options = [_option(front, table) for table in tables]
    choice = await front.choose(Menu("", options, read=refuse))
    return next((table for table in tables if choice and table.id == choice.id), None)


def _option(front: FrontEnd, table: FoundTable) -> Option:
    facts, address = ", ".join(table_facts(front.catalog, table)), str(table.addresses[0])
    return Option(table.id, table.name, address, facts, line=f"{table.name} ({address}), {facts}")


class _Finder:
    def __init__(
        self,
        front: FrontEnd,
        launcher: Launcher,
        tables: list[FoundTable],
        watch: bool,
        joins_only_table: bool,
    ) -> None:
        self._front, self._launcher = front, launcher
        self._watch, self._joins_only_table = watch, joins_only_table
        self._live = tables
        self._seen = {table.id: table for table in tables}  # A listed one may have gone since.
        self._address = ""

    async def run(self) -> None:
        front, cursor = self._front, ""
        while choice := await front.choose(self._menu(cursor), self._changes(cursor)):
            cursor, self._joins_only_table = choice.id, False
            if choice.id == "role":
                self._watch = not self._watch
            elif choice.id == "doctor":
                await show_network_check(front)
            elif await self._join(choice):
                return

    async def _address_from(self, choice: Pick) -> str | None:
        question = self._front.catalog("screens.finder.ask_address")
        address = choice.typed or await self._front.ask(question, self._address)
        self._address = address or self._address
        return address

    async def _join(self, choice: Pick) -> bool:
        """False if the player is still looking."""
        table = self._seen.get(choice.id) or await self._address_from(choice)
        if table is None:
            return False
        watch = self._watch or choice.verb == "watch"
        try:
            handle = await get_a_place(self._front, self._launcher, table, watch)
        except LaunchError as error:
            if self._front.is_script:
                raise
            await self._front.tell(str(error), is_problem=True)
            return False
        await play_at(self._front, handle)
        return handle is not None

    def _menu(self, cursor: str) -> Menu:
        front, catalog, tables = self._front, self._front.catalog, self._live
        role = catalog(f"screens.finder.{'watcher' if self._watch else 'player'}")
        options = [
            *(_option(front, table) for table in tables),
            Option("address", catalog("screens.finder.address"), line=""),
            Option("role", catalog("screens.finder.role"), value=role, steps=True, line=""),
        ]
        if tables:
            intro = [catalog("screens.finder.found", count=len(tables))]
        else:
            intro = [catalog("screens.finder.looking"), catalog("screens.finder.tip")]
            options.append(Option("doctor", catalog("doctor.offer"), line=""))
        return Menu(
            catalog("screens.title.join"),
            options,
            intro,
            cursor=cursor or options[0].id,
            verbs=["watch"],
            words=["doctor"],
            how=catalog("plain.join.choose" if tables else "plain.join.none"),
            read=lambda line: Pick("address", typed=line) if line else None,
        )

    async def _changes(self, cursor: str) -> MenuChanges:
        async with aclosing(self._launcher.browse()) as changes:
            async for self._live in changes:
                self._seen |= {table.id: table for table in self._live}
                yield self._menu(cursor)
                if self._live and self._joins_only_table:
                    self._joins_only_table = False
                    answering = await self._launcher.find_tables(_OTHERS_ANSWER_WITHIN)
                    if {table.id for table in (*self._live, *answering)} == {self._live[0].id}:
                        yield Pick(self._live[0].id)
