"""Opens tables as the command line asks, and knows the one at which the player sits.

The network is imported only once it is asked for, so that the title screen shows at once.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import TableHandle
from dog_tui.settings.model import SettingsStore

if TYPE_CHECKING:
    from dog_net.client.seat_tokens import RememberedTable
    from dog_net.discovery import FoundTable
    from dog_net.storage.saved_games import SavedGame
    from dog_tui.flows.hosting import HostedTable, Hosting
    from dog_tui.flows.joining import JoinedTable


class Launcher:
    """Knows the options and the settings. Failures are `LaunchError`."""

    def __init__(self, store: SettingsStore, options: LaunchOptions) -> None:
        self._store = store
        self._options = options
        self._handle: TableHandle | None = None

    @property
    def catalog(self) -> Catalog:
        return self._store.settings.catalog

    async def solo(self, *, lobby: bool = False, companions: Sequence[str] = ()) -> TableHandle:
        return self._keep(await self._hosting().solo(lobby, companions))

    async def host(self, *, shared: bool = False) -> TableHandle:
        return self._on_network(await self._hosting().host(shared), self._options)

    async def resume(self, save: SavedGame | None = None) -> TableHandle:
        table, options = await self._hosting().resume(save), self._options
        return self._on_network(table, options) if table.invitation else self._keep(table)

    async def join(
        self,
        table: str | FoundTable,
        *,
        password: str | None = None,
        watch: bool = False,
        afresh: bool = False,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        from dog_tui.flows.joining import join

        name, options = self._store.settings.name, self._join_options(password, afresh)
        joined = await join(self.catalog, table, name, options, watch, on_waiting)
        return self._on_network(joined, options)

    async def rejoin(
        self,
        table: RememberedTable,
        *,
        password: str | None = None,
        afresh: bool = False,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        from dog_tui.flows.joining import join

        name, *others = sorted(table.names, key=lambda name: name != self._store.settings.name)
        options = replace(self._join_options(password, afresh), companions=tuple(others))
        joined = await join(self.catalog, table, name, options, False, on_waiting)
        return self._on_network(joined, options)

    def browse(self) -> AsyncGenerator[list[FoundTable], None]:
        from dog_net.discovery import browse

        return browse()

    async def find_tables(self, seconds: float = 1.5) -> list[FoundTable]:
        from dog_net.discovery import find_tables

        return await find_tables(seconds)

    @property
    def hosts_others(self) -> bool:
        """Whether a table that others can reach is running in this program."""
        handle = self._handle
        # The link of a host's own seat gets a cause only when the table closes.
        return bool(handle and handle.invitation and handle.client.link.cause is None)

    async def leave(self) -> None:
        """Leaves the present table, if any, and keeps its game.

        Between games there is none to keep, and the guests may carry the table on.
        """
        if handle := self._handle:
            await handle.close(to_guests=True)

    def _join_options(self, password: str | None, afresh: bool) -> LaunchOptions:
        options = self._options
        return replace(
            options, password=password or options.password, afresh=afresh or options.afresh
        )

    def _on_network(self, table: HostedTable | JoinedTable, options: LaunchOptions) -> TableHandle:
        from dog_tui.flows.succession import NextHost

        on_arrival = partial(self._on_network, options=options)
        table.succession = NextHost(table, self._store, options, on_arrival)
        return self._keep(table)

    def _hosting(self) -> Hosting:
        from dog_tui.flows.hosting import Hosting

        return Hosting(self._store, self._options)

    def _keep(self, handle: TableHandle) -> TableHandle:
        self._handle = handle
        return handle
