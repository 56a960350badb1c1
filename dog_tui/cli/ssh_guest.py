"""The program that an SSH guest gets: one seat at one table, and nothing on the host's disk."""

import asyncio
import logging
import os
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from dog_net.client import Client
from dog_net.protocol.addresses import Address
from dog_net.ssh.child_startup import JoinDetails, start_child
from dog_net.storage.finished_games import FinishedGame, KeptGame
from dog_tui.cli.choose_front_end import present
from dog_tui.flows.api import StartMode, StartRequest
from dog_tui.flows.invitation_text import ssh_directions
from dog_tui.flows.joining import JoinedTable, wording_join_errors
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError, TableHandle
from dog_tui.settings.file import system_language
from dog_tui.settings.model import Settings, SettingsStore

if TYPE_CHECKING:
    from dog_net.client.seat_tokens import RememberedTable
    from dog_net.discovery import FoundTable
    from dog_net.storage.saved_games import SavedGame

_NEWS_PAUSE = 1.0


class GuestTable(JoinedTable):
    keeps_games = False

    def __init__(
        self,
        client: Client,
        catalog: Catalog,
        join_as: Callable[..., Coroutine[Any, Any, Client]],
        details: JoinDetails,
    ) -> None:
        super().__init__(client, catalog, join_as)
        self._details = details

    async def news(self) -> AsyncIterator[str]:
        """A host that crashes can tell nobody where to go, so each game begins with that."""
        told = None
        while True:
            table, hosts = self.client.table, self.client.successors(self._details.reached_at)
            if hosts and table.me is not None and table.game and told != (table.game, hosts):
                told = table.game, hosts
                yield ssh_directions(self._catalog, hosts, table.my_name)
            await asyncio.sleep(_NEWS_PAUSE)


class GuestLauncher:
    offers = frozenset({StartMode.JOIN})

    def __init__(self, store: SettingsStore, details: JoinDetails) -> None:
        self._store = store
        self._details = details

    async def join(
        self,
        table: "str | FoundTable",
        *,
        password: str | None = None,
        watch: bool = False,
        afresh: bool = False,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        """Leads to the guest's own table, whatever is asked for."""
        name, host, port, ticket, _, companion_ticket = self._details
        catalog = Catalog(self._store.settings.language)
        with wording_join_errors(catalog):
            client = await Client.join(
                [Address(host, port)], name, ticket=ticket, on_waiting=on_waiting
            )
        # Another person at this terminal comes in as any guest does, less the password.
        join_as = partial(Client.join, [Address(host, port)], ticket=companion_ticket)
        return GuestTable(client, catalog, join_as, self._details)

    async def solo(self, *, lobby: bool = False, companions: Sequence[str] = ()) -> TableHandle:
        self._refuse()

    async def host(self) -> TableHandle:
        self._refuse()

    async def resume(self, save: "SavedGame | None" = None) -> TableHandle:
        self._refuse()

    def guest_tables(self) -> list["RememberedTable"]:
        return []

    async def rejoin(
        self,
        table: "RememberedTable",
        *,
        password: str | None = None,
        afresh: bool = False,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        self._refuse()

    def forget_table(self, table: "RememberedTable") -> None:
        self._refuse()

    async def browse(self) -> AsyncGenerator[list["FoundTable"], None]:
        yield []

    async def find_tables(self) -> list["FoundTable"]:
        return []

    def saves(self) -> tuple[list["SavedGame"], list[str]]:
        return [], []

    def delete_save(self, save: "SavedGame") -> None:
        self._refuse()

    def finished_games(self) -> tuple[list[KeptGame], list[str]]:
        return [], []

    def load_game(self, kept: KeptGame) -> FinishedGame:
        self._refuse()

    async def ledger(self) -> NoReturn:
        self._refuse()

    def _refuse(self) -> NoReturn:
        raise LaunchError(Catalog(self._store.settings.language)("launch.ssh.farewell.bad-guest"))


def main(host_language: str) -> int:
    details = start_child()
    logging.basicConfig()
    # Textual draws on `sys.__stderr__`. The real one leads to the host's log, tracebacks and all.
    sys.__stderr__ = sys.stdout  # type: ignore[misc,assignment]
    language = system_language(os.environ, host_language)
    store = SettingsStore(Settings(name=details.name, language=language, tutorial_offered=True))
    start = StartRequest(StartMode.JOIN, str(Address(details.host, details.port)))
    try:
        status = present(GuestLauncher(store, details), store, start, plain=False)
    except LaunchError as error:
        print(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    return 2 if status == 1 else status  # The host takes 1 for a crash, not for a lost seat.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
