"""Takes the people at this terminal from a table on the network to one that carries it on.

A move ends their clients with `Cause.MOVED`, and `next_table` then gives their new place. Until
that place is had they stay where they are, so a move that fails costs nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from dog_net.client.events import OtherTable
from dog_net.protocol.codes import Permission
from dog_net.protocol.framing import BadMessage
from dog_net.protocol.messages import NowHosting, Venue
from dog_net.protocol.requests import AnswerHandOn, HandOn
from dog_net.storage.files import Saved
from dog_net.table.succession import Inheritance
from dog_tui.flows.hosting import HostedTable, Hosting
from dog_tui.flows.joining import JoinedTable, follow
from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings.model import SettingsStore

NetworkTable = HostedTable | JoinedTable


class NextHost:
    """The `HostChanges` of a table. `on_arrival` hears of the next one as soon as there is one."""

    def __init__(
        self,
        table: NetworkTable,
        store: SettingsStore,
        options: LaunchOptions,
        on_arrival: Callable[[NetworkTable], object],
    ) -> None:
        self._table, self._client = table, table.client
        self._store, self._options = store, options
        self._on_arrival = on_arrival
        self._next: NetworkTable | None = None
        self._following: asyncio.Task[None] | None = None
        self._opening: asyncio.Task[None] | None = None
        self._awaiting_save = asyncio.create_task(self._inherit_when_handed())

    @property
    def key(self) -> str | None:
        return self._table.host.key if isinstance(self._table, HostedTable) else self._client.key

    @property
    def is_moving(self) -> bool:
        return any(task and not task.done() for task in (self._following, self._opening))

    @property
    def may_hand_on(self) -> bool:
        return Permission.HAND_ON in self._client.table.may

    @property
    def is_asked_to_host(self) -> bool:
        client = self._client
        has_answered = any(isinstance(request, AnswerHandOn) for request in client.unanswered)
        is_asked = Permission.ANSWER_HAND_ON in client.table.may and client.link.cause is None
        return is_asked and not has_answered

    @property
    def may_take_over(self) -> bool:
        return self._client.may_take_over and not self.is_moving

    @property
    def other_tables(self) -> list[OtherTable]:
        return [] if self.is_moving else self._client.other_tables

    def hand_on(self) -> None:
        self._client.send(HandOn())

    def answer_hand_on(self, agree: bool) -> None:
        self._client.send(AnswerHandOn(agree))

    def take_over(self) -> None:
        if self.may_take_over:
            self._opening = self._start(self._take_over)

    def follow(self, other: OtherTable) -> None:
        if not self.is_moving:
            self._following = self._start(partial(self._follow, other.venue))

    async def wait_for_guests(self) -> None:
        if isinstance(self._table, HostedTable):
            await self._table.host.wait_for_guests()

    async def stop(self) -> None:
        """Following may wait for minutes, and is called off. Half a table is not left running."""
        self._awaiting_save.cancel()
        if self._next is None:
            if self._following:
                self._following.cancel()
            if moves := [task for task in (self._following, self._opening) if task]:
                await asyncio.wait(moves)

    async def next_table(self, on_waiting: Callable[[], None]) -> NetworkTable | None:
        # It is the same table in other hands, so nobody is asked.
        if self._next is None and (heir := self._client.handed_to):
            if isinstance(self._table, HostedTable):
                return None
            table = await follow(self._catalog, self._table, heir, self._options, on_waiting)
            self._arrive(table, self._catalog("launch.moved.handed_on", name=heir.name))
        return self._next

    @property
    def _catalog(self) -> Catalog:
        return self._store.settings.catalog

    @property
    def _seats_here(self) -> list[int]:
        seats = (client.table.me for client in self._table.clients)
        return [seat for seat in seats if seat is not None]

    def _start(self, move: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def telling_failure() -> None:
            try:
                await move()
            except BadMessage:
                self._table.tell(self._catalog("launch.moved.impossible"))
            except LaunchError as error:
                self._table.tell(self._catalog("launch.moved.failed", problem=error))

        return asyncio.create_task(telling_failure())

    async def _take_over(self) -> None:
        name = self._catalog("launch.table_name", name=self._client.name)
        await self._host(self._client.take_over(self._seats_here, name), "taken_over")
        await self._leave()

    async def _inherit_when_handed(self) -> None:
        while self._next is None:
            await self._client.wait_until_heir()
            self._opening = self._start(self._inherit)
            await asyncio.wait([self._opening])
            if self._next is None:
                self._client.renounce()

    async def _inherit(self) -> None:
        table = await self._host(self._client.inherit(self._seats_here), "inherited")
        host = table.host
        ssh = host.ssh.port if host.ssh and table.invitation and table.invitation.ssh else None
        is_saved = host.saved is Saved.WHOLLY
        await self._client.confirm_hosting(NowHosting(host.local_address.port, is_saved, ssh))
        await self._leave()

    async def _host(self, inheritance: Inheritance, how: str) -> HostedTable:
        hosting = Hosting(self._store, self._options)
        table = await hosting.carry_on(inheritance, self._client.name)
        self._arrive(table, self._catalog(f"launch.moved.{how}"))
        if awaited := [seat.name for seat in table.client.table.seats if seat.awaited]:
            table.tell(self._catalog("launch.moved.awaited", names=self._catalog.listing(awaited)))
        return table

    async def _follow(self, venue: Venue) -> None:
        def tell_of_knock() -> None:
            self._table.tell(self._catalog("launch.headless.waiting"))

        table = await follow(self._catalog, self._table, venue, self._options, tell_of_knock)
        self._arrive(table, self._catalog("launch.moved.followed", table=table.client.table.name))
        await self._leave()

    def _arrive(self, table: NetworkTable, news: str) -> None:
        table.tell(news)
        self._next = table
        self._on_arrival(table)

    async def _leave(self) -> None:
        for client in self._table.clients:
            client.mark_as_moving()
        await self._table.close(to_guests=True)
