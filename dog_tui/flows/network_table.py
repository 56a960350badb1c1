"""My place at a table on the network, which stays while the table changes hosts.

This program may be its guest, then its host, and then a guest again. Each change ends the clients
of this terminal and makes new ones, which `next_client` hands to whoever was reading the old.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from typing import TYPE_CHECKING, Any

from dog_net.client import Client
from dog_net.storage.files import Saved
from dog_tui.flows.hosting import HostedTable, Hosting
from dog_tui.flows.invitation_text import changes
from dog_tui.flows.joining import JoinedTable
from dog_tui.flows.options import LaunchOptions
from dog_tui.history.last_table import LastTable
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import Invitation
from dog_tui.settings.model import SettingsStore

if TYPE_CHECKING:
    from dog_tui.session.table_handle import Kept


class NetworkTable:
    """Both the `TableHandle` and its `HostChanges`."""

    keeps_games = True

    def __init__(
        self, table: HostedTable | JoinedTable, store: SettingsStore, options: LaunchOptions
    ) -> None:
        self._store, self._options = store, options
        self._news: asyncio.Queue[str] = asyncio.Queue()
        self._next_clients: dict[Client, Client] = {}
        self._changing: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._is_closed = False
        self._enter(table)

    @property
    def succession(self) -> NetworkTable:
        return self

    @property
    def client(self) -> Client:
        return self._table.client

    @property
    def companions(self) -> Sequence[Client]:
        return self._table.companions

    @property
    def invitation(self) -> Invitation | None:
        return self._table.invitation

    @property
    def last_table(self) -> LastTable | None:
        return self._table.last_table

    @property
    def ends_table(self) -> bool:
        return self._table.ends_table

    @property
    def saved(self) -> Saved | None:
        return self._table.saved

    @property
    def key(self) -> str | None:
        return self._hosted.host.key if self._hosted else self.client.key

    @property
    def may_take_over(self) -> bool:
        return self.client.may_take_over and not self._is_changing

    @property
    def has_successors(self) -> bool:
        return bool(self._hosted and self._hosted.host.has_successors)

    async def add_companion(self, name: str) -> Client:
        return await self._table.add_companion(name)

    async def switch_ssh(self, on: bool) -> None:
        await self._table.switch_ssh(on)

    async def take_over(self) -> None:
        await self._change(self._take_over)

    async def wait_for_guests(self) -> None:
        if self._hosted:
            await self._hosted.host.wait_for_guests()

    async def next_client(self, ended: Client) -> Client | None:
        if self._changing and self._is_changing:
            await asyncio.wait([self._changing])
        return self._next_clients.pop(ended, None)

    async def news(self) -> AsyncIterator[str]:
        while True:
            yield await self._news.get()

    async def close(self, *, abandon: bool = False, hand_on: bool = False) -> Kept | None:
        self._is_closed = True
        if self._changing:
            # Half a takeover would leave a table running. Following may wait for the owner.
            if self._hosted:
                self._changing.cancel()
            await asyncio.wait([self._changing])
        if self._watching:
            self._watching.cancel()
        return await self._table.close(abandon=abandon, hand_on=hand_on)

    @property
    def _catalog(self) -> Catalog:
        return self._store.settings.catalog

    @property
    def _hosted(self) -> HostedTable | None:
        return self._table if isinstance(self._table, HostedTable) else None

    @property
    def _is_changing(self) -> bool:
        return self._changing is not None and not self._changing.done()

    async def _change(self, change: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """One change at a time, which goes on if whoever asked for it is cancelled."""
        if not (self._is_changing or self._is_closed):
            self._changing = asyncio.create_task(change())
        if self._changing:
            await asyncio.shield(self._changing)

    def _enter(self, table: HostedTable | JoinedTable) -> None:
        self._table = table
        for text in table.opening_news:
            self._news.put_nowait(text)
        if self._watching:
            self._watching.cancel()
        if isinstance(table, HostedTable):
            listening = table.host.listen_options
            if listening and listening.announce and table.host.announced is False:
                self._news.put_nowait(self._catalog("launch.changed.unannounced"))
            self._watching = asyncio.create_task(self._watch_invitation(table, table.invitation))

    async def _take_over(self) -> None:
        old = self.client
        hosted = await Hosting(self._store, self._options).take_over(old)
        # The others at this terminal follow over the network, as every guest does.
        hosted.companions += self.companions
        self._next_clients[old] = hosted.client
        self._enter(hosted)

    async def _watch_invitation(self, table: HostedTable, before: Invitation | None) -> None:
        while before:
            await table.host.invitation_changed()
            after = table.invitation
            for text in changes(self._catalog, before, after) if after else ():
                self._news.put_nowait(text)
            before = after
