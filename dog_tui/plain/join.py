"""Finds a table and joins it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING

from dog_net.protocol.requests import TakeSeat
from dog_tui.flows.api import Launcher
from dog_tui.plain.console import Console
from dog_tui.plain.menu import agrees, by_number, means_back, menu_word, numbered
from dog_tui.prompt.vocabulary import keywords
from dog_tui.session.table_handle import LaunchError, TableHandle
from dog_tui.story.words.found_tables import table_facts

if TYPE_CHECKING:
    from dog_net.client.seat_tokens import RememberedTable
    from dog_net.discovery import FoundTable

_PASSWORD_TRIES = 3


class JoinMenu:
    """Its methods return None if the player gives up, and raise `LaunchError`."""

    def __init__(self, launcher: Launcher, console: Console) -> None:
        self._launcher, self._console = launcher, console

    async def join_at_once(self, address: str | None, watch: bool) -> TableHandle | None:
        if address is not None:
            return await self._join(address, watch)
        tables = await self._launcher.find_tables()
        if len(tables) == 1:
            return await self._join(tables[0], watch)
        if self._console.interactive:
            return await self.browse(watch)
        catalog = self._console.catalog
        if not tables:
            raise LaunchError(catalog("launch.no_table"))
        several = catalog(
            "launch.several_tables", tables=", ".join(str(t.addresses[0]) for t in tables)
        )
        self._list(tables)
        line = await self._console.ask()
        if by_number(line, tables) is None:
            raise LaunchError(several)
        return await self._pick(line, tables, watch)

    async def browse(self, watch: bool) -> TableHandle | None:
        """Lists the tables anew as they come and go, until one is picked."""
        console = self._console
        tables = await self._launcher.find_tables()
        self._list(tables)

        async def keep_listing() -> None:
            async with aclosing(self._launcher.browse()) as changes:
                async for found in changes:
                    # A table keeps its number, so that a line typed meanwhile still means it.
                    if new := [t for t in found if t.id not in {known.id for known in tables}]:
                        tables.extend(new)
                        self._list(tables)
                        console.prompt()

        listing = asyncio.create_task(keep_listing())
        try:
            while not (line := await console.ask()) or self._calls_doctor(line):
                if line:
                    await self._show_doctor()
                self._list(tables)
        finally:
            listing.cancel()
            await asyncio.gather(listing, return_exceptions=True)
        return await self._pick(line, tables, watch)

    async def rejoin(self, table: RememberedTable) -> TableHandle | None:
        return await self._with_password(partial(self._launcher.rejoin, table))

    def _calls_doctor(self, line: str) -> bool:
        """Whole lines only, since `doctor.local` is an address."""
        return keywords(self._console.catalog.language, "menu").whole(line) == "doctor"

    async def _show_doctor(self) -> None:
        from dog_tui.flows.doctor.network import examine_network

        section = await asyncio.to_thread(examine_network, self._console.catalog)
        self._console.say(*(f"{one.label}: {one.text} {one.cure}" for one in section.findings))

    def _list(self, tables: list[FoundTable]) -> None:
        catalog = self._console.catalog
        facts = [[f"{t.name} ({t.addresses[0]})", *table_facts(catalog, t)] for t in tables]
        rows = numbered([", ".join(each) for each in facts])
        self._console.say(*rows, catalog("plain.join.choose" if tables else "plain.join.none"))

    async def _pick(self, line: str, tables: list[FoundTable], watch: bool) -> TableHandle | None:
        if means_back(self._console, line):
            return None
        watch = watch or menu_word(self._console, line.partition(" ")[0]) == "watch"
        last = line.rpartition(" ")[2]
        return await self._join((last.isdecimal() and by_number(last, tables)) or last, watch)

    async def _join(self, table: str | FoundTable, watch: bool) -> TableHandle | None:
        """At a full table, a person is offered a place among those who wait for a seat."""
        console = self._console
        try:
            return await self._with_password(partial(self._launcher.join, table, watch=watch))
        except LaunchError as error:
            if watch or not (error.is_full and console.interactive):
                raise
        if not await agrees(console, console.catalog("session.watch_instead")):
            return None
        if handle := await self._join(table, watch=True):
            handle.client.send(TakeSeat())
        return handle

    async def _with_password(
        self, join: Callable[..., Awaitable[TableHandle]]
    ) -> TableHandle | None:
        console, catalog = self._console, self._console.catalog
        password = None
        join = partial(join, on_waiting=lambda: console.say(catalog("launch.headless.waiting")))
        for tries_left in range(_PASSWORD_TRIES, -1, -1):
            try:
                return await self._with_consent(partial(join, password=password))
            except LaunchError as error:
                # A script's next line is a move, and not a password.
                if not (error.wants_password and console.interactive and tries_left):
                    raise
                console.say(str(error))
            password = console.ask_secret(catalog("plain.join.password"))
            if not password:
                break
        return None

    async def _with_consent(
        self, join: Callable[..., Awaitable[TableHandle]]
    ) -> TableHandle | None:
        """A table whose key has changed or is gone is joined only if a person says so."""
        console = self._console
        try:
            return await join()
        except LaunchError as error:
            if not error.is_suspect:
                raise
            if not console.interactive:
                raise LaunchError(f"{error} {console.catalog('launch.afresh')}") from error
            console.say(str(error))
        if not await agrees(console, console.catalog("session.afresh.ask")):
            return None
        return await join(afresh=True)
