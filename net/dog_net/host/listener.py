"""A table on the network: its encrypted connections, its announcement and its addresses."""

import asyncio
import socket
import ssl
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from dog_net.discovery import announce
from dog_net.protocol import limits
from dog_net.protocol.adapters import changed_addresses, own_addresses
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.framing import frame
from dog_net.protocol.listen import (
    EVERYWHERE,
    ListenError,
    ListenOptions,
    ListenProblem,
    accept_for_ever,
    begins_with_tls,
    open_listener,
)
from dog_net.protocol.messages import PROTOCOL, Versions
from dog_net.protocol.release_version import VERSION
from dog_net.protocol.tls import Certificate

Opening = Coroutine[Any, Any, Channel]  # A connection that is yet to be set up. Raises `OSError`.

_LOOPBACK_OF = {EVERYWHERE: LOOPBACK, "::": "::1"}


class _InTheClear(Versions, frozen=True, tag="greeting"):
    """Makes a guest of protocol 1 say that it must be upgraded. The id is announced anyway."""

    oldest: int
    id: str


class Listener:
    def __init__(self, options: ListenOptions, usual_port: int, certificate: Certificate) -> None:
        """Takes the port, and accepts nothing yet.

        Raises `ListenError`, or `ValueError` for a damaged certificate.
        """
        self.options = options
        self.key = certificate.key
        try:
            self._tls = certificate.server_context()
        except ssl.SSLError as error:
            raise ValueError("the certificate is damaged") from error
        except OSError as error:
            wanted = Address(options.bind or EVERYWHERE, options.port or usual_port)
            raise ListenError(ListenProblem.NO_CERTIFICATE, wanted) from error
        self._socket = open_listener(options, usual_port)
        self.bound = Address(*self._socket.getsockname()[:2])
        self.announced: bool | None = None if options.announce else False
        self._own_addresses: list[str] = []
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def addresses(self) -> list[Address]:
        bind, port = self.bound
        hosts = self._own_addresses or [LOOPBACK] if bind in _LOOPBACK_OF else [bind]
        return [Address(host, port) for host in hosts]

    @property
    def local_address(self) -> Address:
        return Address(_LOOPBACK_OF.get(self.bound.host, self.bound.host), self.bound.port)

    async def start(self, table_id: str, name: str, accept: Callable[[Opening, str], None]) -> None:
        if self.bound.host in _LOOPBACK_OF:
            self._own_addresses = await asyncio.to_thread(own_addresses)
            self._tasks.append(asyncio.create_task(self._follow_addresses()))
        self._tasks.append(asyncio.create_task(self._accept(table_id, accept)))
        if self.options.announce:
            announcing = announce(table_id, name, self.bound, self._note_announced)
            self._tasks.append(asyncio.create_task(announcing))

    async def changed(self) -> None:
        """Returns when `addresses` or `announced` has changed since it last returned."""
        await self._changed.wait()
        self._changed.clear()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._socket.close()

    async def _accept(self, table_id: str, accept: Callable[[Opening, str], None]) -> None:
        await accept_for_ever(
            self._socket, lambda sock, address: accept(self._encrypt(sock, table_id), address)
        )

    async def _encrypt(self, connection: socket.socket, table_id: str) -> Channel:
        try:
            if not await begins_with_tls(connection):
                with suppress(BlockingIOError):  # Closing with bytes unread would send a reset.
                    connection.recv(limits.GUEST_FRAME)
                connection.send(frame(_InTheClear(PROTOCOL, VERSION, PROTOCOL, table_id)))
                raise ConnectionAbortedError
        except BaseException:
            connection.close()
            raise
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(limits.GUEST_FRAME)
        transport, protocol = await loop.connect_accepted_socket(
            lambda: asyncio.StreamReaderProtocol(reader),
            connection,
            ssl=self._tls,
            ssl_handshake_timeout=limits.HELLO_TIMEOUT,
        )
        writer = asyncio.StreamWriter(transport, protocol, reader, loop)
        return Channel(reader, writer, limits.GUEST_FRAME)

    async def _follow_addresses(self) -> None:
        while True:
            self._own_addresses = await changed_addresses(self._own_addresses)
            self._changed.set()

    def _note_announced(self, announced: bool) -> None:
        if announced != self.announced:
            self.announced = announced
            self._changed.set()
