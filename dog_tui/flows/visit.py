"""A hosted guest's one flow. It has no launcher, so nothing else can be opened from it."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from functools import partial

from dog_net.client import Client
from dog_net.client.events import Link, LinkState
from dog_net.client.standby import as_reached_from_here
from dog_net.guest.startup import JoinDetails
from dog_net.protocol.addresses import Address
from dog_net.protocol.codes import Cause
from dog_net.web.remote_page import RemotePage
from dog_tui.flows.front_end import FrontEnd
from dog_tui.flows.invitation_text import ssh_directions, ssh_heir_directions
from dog_tui.flows.joining import JoinedTable, wording_join_errors
from dog_tui.flows.tables import Door, play_at
from dog_tui.session.table_handle import LaunchError, TableHandle

_NEWS_PAUSE = 1.0
_RETURN_PAUSE = 0.02


class TableHasMoved(LaunchError):
    """A hosted guest's program ends with its host, so the guest has to come again at the next."""


class SshTable(JoinedTable):
    keeps_games = False
    reached_at = ""

    async def news(self) -> AsyncIterator[str]:
        """A host that crashes can tell nobody where to go, so that is said once, beforehand."""
        told = None
        while True:
            table, hosts = self.client.table, self.client.successors(self.reached_at)
            if hosts and table.me is not None and table.game and told != hosts:
                told = hosts
                yield ssh_directions(self._catalog, hosts, table.my_name)
            await asyncio.sleep(_NEWS_PAUSE)

    async def next_table(self, on_waiting: Callable[[], None]) -> None:
        for heir in as_reached_from_here(filter(None, [self.client.handed_to]), self.reached_at):
            raise TableHasMoved(ssh_heir_directions(self._catalog, heir, self.client.name))


class PhoneTable(JoinedTable):
    keeps_games = False

    async def follow(self, page: RemotePage) -> None:
        """Everyone at this phone is away while it is. Returns once they have gone, or are back."""
        for client in self.clients:
            if page.ticket is None:
                client.step_away()
            else:
                client.come_back(page.ticket if client is self.client else None)
        is_returning = page.ticket is not None and self._is_cut_off
        while is_returning:
            is_returning = self._is_cut_off
            await asyncio.sleep(_RETURN_PAUSE)  # After the last, the screen has caught up too.

    @property
    def _is_cut_off(self) -> bool:
        return any(client.link == Link(LinkState.RETRYING, Cause.LOST) for client in self.clients)

    async def next_table(self, on_waiting: Callable[[], None]) -> None:
        if heir := self.client.handed_to:
            raise TableHasMoved(self._catalog("phones.heir", name=heir.name))


async def visit(details: JoinDetails, page: RemotePage | None, front: FrontEnd) -> None:
    """Without a page, the guest has come by SSH."""
    address = Address(details.host, details.port)
    join_as = partial(Client.join, [address], terminal=secrets.token_hex(16))

    async def joining(*, on_waiting: Callable[[], None], **_: object) -> TableHandle:
        with wording_join_errors(front.catalog):
            client = await join_as(details.name, ticket=details.ticket, on_waiting=on_waiting)
        # Another person at this screen comes in as any guest does, less the password.
        beside = partial(join_as, ticket=details.companion_ticket)
        if page:
            at_phone = PhoneTable(client, front.catalog, beside)
            page.on_presence = partial(at_phone.follow, page)
            await at_phone.follow(page)  # It may have been locked while the owner was being asked.
            return at_phone
        by_ssh = SshTable(client, front.catalog, beside)
        by_ssh.reached_at = details.reached_at
        return by_ssh

    await play_at(front, await Door(front).enter(joining))
