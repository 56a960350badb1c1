"""The clients of the people at this terminal, at my own table or at somebody else's."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from dog_net.client import Client
from dog_net.protocol.codes import Permission
from dog_net.protocol.requests import Sit
from dog_tui.session.table_handle import HostChanges, TableHandle


class TerminalClients:
    """The part of a `TableHandle` that is the same for a host and a guest."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.companions: list[Client] = []
        self.succession: HostChanges | None = None
        self._news: asyncio.Queue[str] = asyncio.Queue()

    @property
    def clients(self) -> list[Client]:
        return [self.client, *self.companions]

    def tell(self, text: str) -> None:
        self._news.put_nowait(text)

    async def news(self) -> AsyncIterator[str]:
        while True:
            yield await self._news.get()

    async def next_table(self, on_waiting: Callable[[], None]) -> TableHandle | None:
        return await self.succession.next_table(on_waiting) if self.succession else None

    async def _seat_companion(self, joining: Coroutine[Any, Any, Client]) -> Client:
        """Awaits the new client. Someone's second hand then moves to that person's team."""
        client = await joining
        for first_hand in self.clients:
            if first_hand.table.my_id == client.table.my_id:
                _join_team(client, first_hand.table.me)
        self.companions.append(client)
        return client

    async def _close_clients(self) -> None:
        await asyncio.gather(*(client.close() for client in (*self.companions, self.client)))


def _join_team(client: Client, seat: int | None) -> None:
    table = client.table
    if seat is not None and Permission.SIT in table.may:
        mates = [mate for mate in table.rules.team(seat) if mate != seat]
        if mates and table.me not in mates:
            client.send(Sit(mates[0]))
