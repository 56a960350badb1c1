"""The program that an SSH guest gets: one seat at one table, and nothing on the host's disk."""

import asyncio
import logging
import os
import secrets
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from functools import partial
from typing import Any

from dog_net.client import Client
from dog_net.client.standby import as_reached_from_here
from dog_net.protocol.addresses import Address
from dog_net.ssh.child_startup import JoinDetails, start_child
from dog_tui.cli.running import present
from dog_tui.flows.front_end import FrontEnd
from dog_tui.flows.invitation_text import ssh_directions, ssh_heir_directions
from dog_tui.flows.joining import JoinedTable, wording_join_errors
from dog_tui.flows.tables import Door, play_at
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError, TableHandle
from dog_tui.settings.file import system_language
from dog_tui.settings.model import Settings, SettingsStore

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

    async def next_table(self, on_waiting: Callable[[], None]) -> None:
        """This program ends with its host, so the guest has to log in at the next."""
        heirs = filter(None, [self.client.handed_to])
        for heir in as_reached_from_here(heirs, self._details.reached_at):
            raise LaunchError(ssh_heir_directions(self._catalog, heir, self.client.name))


async def visit(details: JoinDetails, front: FrontEnd) -> None:
    """A guest's one flow. It has no launcher, so nothing else can be opened from it."""
    name, host, port, ticket, _, companion_ticket = details
    join_as = partial(Client.join, [Address(host, port)], terminal=secrets.token_hex(16))

    async def joining(*, on_waiting: Callable[[], None], **_: object) -> TableHandle:
        with wording_join_errors(front.catalog):
            client = await join_as(name, ticket=ticket, on_waiting=on_waiting)
        # Another person at this terminal comes in as any guest does, less the password.
        return GuestTable(client, front.catalog, partial(join_as, ticket=companion_ticket), details)

    await play_at(front, await Door(front).enter(joining))


def main(host_language: str) -> int:
    details = start_child()
    logging.basicConfig()
    # Textual draws on `sys.__stderr__`. The real one leads to the host's log, tracebacks and all.
    sys.__stderr__ = sys.stdout  # type: ignore[misc,assignment]
    language = system_language(os.environ, host_language)
    store = SettingsStore(Settings(name=details.name, language=language, tutorial_offered=True))
    try:
        status = present(store, partial(visit, details), plain=False)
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
