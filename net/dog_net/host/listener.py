"""A table on the network: accepts connections, announces it, and follows its addresses."""

import asyncio
import socket
from collections.abc import Callable

from dog_net.discovery import announce
from dog_net.protocol import limits
from dog_net.protocol.adapters import changed_addresses, own_addresses
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.listen import EVERYWHERE, ListenOptions, open_listener

_LOOPBACK_OF = {EVERYWHERE: LOOPBACK, "::": "::1"}


class Listener:
    def __init__(self, options: ListenOptions, usual_port: int) -> None:
        """Takes the port, and accepts nothing yet. Raises `ListenError`."""
        self.options = options
        self._socket: socket.socket = open_listener(options, usual_port)
        self.bound = Address(*self._socket.getsockname()[:2])
        self.announced: bool | None = None if options.announce else False
        self._own_addresses: list[str] = []
        self._changed = asyncio.Event()
        self._server: asyncio.Server | None = None
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def addresses(self) -> list[Address]:
        bind, port = self.bound
        hosts = self._own_addresses or [LOOPBACK] if bind in _LOOPBACK_OF else [bind]
        return [Address(host, port) for host in hosts]

    @property
    def local_address(self) -> Address:
        return Address(_LOOPBACK_OF.get(self.bound.host, self.bound.host), self.bound.port)

    async def start(self, table_id: str, name: str, accept: Callable[[Channel, str], None]) -> None:
        def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            if peer := writer.get_extra_info("peername"):
                accept(Channel(reader, writer, limits.GUEST_FRAME), peer[0])
            else:  # It is gone already, and without an address would pass for an in-process one.
                writer.transport.abort()

        if self.bound.host in _LOOPBACK_OF:
            self._own_addresses = await asyncio.to_thread(own_addresses)
            self._tasks.append(asyncio.create_task(self._follow_addresses()))
        self._server = await asyncio.start_server(connected, sock=self._socket, limit=4096)
        if self.options.announce:
            announcing = announce(table_id, name, self.bound, self._note_announced)
            self._tasks.append(asyncio.create_task(announcing))

    async def changed(self) -> None:
        """Returns when `addresses` or `announced` has changed since it last returned."""
        await self._changed.wait()
        self._changed.clear()

    def close(self) -> None:
        (self._server or self._socket).close()
        for task in self._tasks:
            task.cancel()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _follow_addresses(self) -> None:
        while True:
            self._own_addresses = await changed_addresses(self._own_addresses)
            self._changed.set()

    def _note_announced(self, announced: bool) -> None:
        if announced != self.announced:
            self.announced = announced
            self._changed.set()
