"""The launcher on a player's own machine.

The network is imported only once it is asked for, so that the title screen shows at once.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import StartMode, TableHandle
from dog_tui.launch.options import LaunchOptions
from dog_tui.settings import paths
from dog_tui.settings.model import SettingsStore

if TYPE_CHECKING:
    from dog_net.client.seat_tokens import RememberedTable
    from dog_net.discovery import FoundTable
    from dog_net.storage.finished_games import FinishedGame, KeptGame
    from dog_net.storage.saved_games import SavedGame
    from dog_tui.history.ledger import Ledger
    from dog_tui.launch.hosting import Hosting


class LocalLauncher:
    offers = frozenset(StartMode)

    def __init__(self, store: SettingsStore, options: LaunchOptions) -> None:
        self._store = store
        self._options = options
        self._handle: TableHandle | None = None

    @property
    def catalog(self) -> Catalog:
        settings = self._store.settings
        return Catalog(settings.language, settings.ascii)

    async def solo(self, *, lobby: bool = False, companions: Sequence[str] = ()) -> TableHandle:
        return self._keep(await self._hosting().solo(lobby, companions))

    async def host(self) -> TableHandle:
        return self._keep(await self._hosting().host())

    async def resume(self, save: SavedGame | None = None) -> TableHandle:
        return self._keep(await self._hosting().resume(save))

    async def join(
        self,
        table: str | FoundTable,
        *,
        password: str | None = None,
        watch: bool = False,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        from dog_tui.launch.joining import join

        name = self._store.settings.name
        options = replace(self._options, password=password or self._options.password)
        return self._keep(await join(self.catalog, table, name, options, watch, on_waiting))

    def guest_tables(self) -> list[RememberedTable]:
        if not paths.tokens_folder().is_dir():
            return []  # And the title screen need not wait for the network's modules.
        from dog_net.client.seat_tokens import remembered_tables

        return remembered_tables(paths.tokens_folder())

    async def rejoin(
        self,
        table: RememberedTable,
        *,
        password: str | None = None,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        from dog_tui.launch.joining import join

        name, *others = sorted(table.names, key=lambda name: name != self._store.settings.name)
        password = password or self._options.password
        options = replace(self._options, password=password, companions=tuple(others))
        return self._keep(await join(self.catalog, table, name, options, False, on_waiting))

    def forget_table(self, table: RememberedTable) -> None:
        from dog_net.client.seat_tokens import forget_table

        forget_table(paths.tokens_folder(), table.id)

    def browse(self) -> AsyncGenerator[list[FoundTable], None]:
        from dog_net.discovery import browse

        return browse()

    async def find_tables(self) -> list[FoundTable]:
        from dog_net.discovery import find_tables

        return await find_tables()

    def saves(self) -> tuple[list[SavedGame], list[str]]:
        from dog_tui.launch.saved_games import saved_games

        return saved_games(self.catalog)

    def delete_save(self, save: SavedGame) -> None:
        from dog_tui.launch.saved_games import delete_save

        delete_save(self.catalog, save)

    def finished_games(self) -> tuple[list[KeptGame], list[str]]:
        from dog_tui.launch.saved_games import finished_games

        return finished_games(self.catalog)

    def load_game(self, kept: KeptGame) -> FinishedGame:
        from dog_tui.launch.saved_games import load_game

        return load_game(self.catalog, kept.path)

    async def ledger(self) -> tuple[Ledger, list[str]]:
        import asyncio

        from dog_tui.launch.saved_games import read_ledger

        return await asyncio.to_thread(read_ledger, self.catalog)

    async def leave(self) -> None:
        """Leaves the present table, if any, and keeps its game."""
        if self._handle is not None:
            await self._handle.close()

    def _hosting(self) -> Hosting:
        from dog_tui.launch.hosting import Hosting

        return Hosting(self._store, self._options)

    def _keep(self, handle: TableHandle) -> TableHandle:
        self._handle = handle
        return handle
