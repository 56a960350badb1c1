"""The port on which a host listens."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from dog_net.protocol.addresses import Address

EVERYWHERE = "0.0.0.0"
_TLS_BEGINS = b"\x16"
_FIRST_BYTE_WAIT = 3.0  # A guest of protocol 1 waits five seconds for the host to speak.
_ACCEPT_PAUSE = 0.1


@dataclass(frozen=True, slots=True)
class ListenOptions:
    port: int | None = None  # With none, the usual port if it is free, and any other if not.
    bind: str | None = None
    announce: bool = True


class ListenProblem(StrEnum):
    PORT_TAKEN = "port-taken"
    BAD_ADDRESS = "bad-address"
    FORBIDDEN = "forbidden"
    NO_CERTIFICATE = "no-certificate"  # It could not be handed to `ssl`, for want of a folder.


class ListenError(Exception):
    def __init__(self, problem: ListenProblem, address: Address) -> None:
        super().__init__(f"{address}: {problem}")
        self.problem = problem
        self.address = address


def open_listener(options: ListenOptions, usual_port: int) -> socket.socket:
    """A listening socket. Raises `ListenError`."""
    host = options.bind or EVERYWHERE
    if options.port is not None:
        return _listen(Address(host, options.port))
    try:
        return _listen(Address(host, usual_port))
    except ListenError as error:
        if error.problem is ListenProblem.BAD_ADDRESS:
            raise
        return _listen(Address(host, 0))


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listener = socket.create_server(address, family=family, dualstack_ipv6=address.host == "::")
    except PermissionError as error:
        raise ListenError(ListenProblem.FORBIDDEN, address) from error
    except (OSError, OverflowError, TypeError, ValueError) as error:
        taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        problem = ListenProblem.PORT_TAKEN if taken else ListenProblem.BAD_ADDRESS
        raise ListenError(problem, address) from error
    # asyncio turns Nagle's 40 ms delays off only for sockets that name TCP as their protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())


def reserve_port() -> socket.socket:
    """Holds a free port for later, and accepts nothing on it. Raises `OSError`."""
    reserved = socket.socket()
    try:
        reserved.bind((EVERYWHERE, 0))
    except OSError:
        reserved.close()
        raise
    return reserved


async def accept_for_ever(
    listener: socket.socket, take: Callable[[socket.socket, str], object]
) -> None:
    """`start_server` would hide a connection until its handshake is done, beyond any limit."""
    with listener:
        listener.setblocking(False)
        while True:
            await _readable(listener)
            try:
                connection, peer = listener.accept()
            except OSError:  # It is gone already, or the process has no file to spare.
                await asyncio.sleep(_ACCEPT_PAUSE)
            else:
                connection.setblocking(False)
                take(connection, peer[0])


async def begins_with_tls(connection: socket.socket) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_FIRST_BYTE_WAIT):
            await _readable(connection)
    with suppress(BlockingIOError):
        return connection.recv(1, socket.MSG_PEEK) == _TLS_BEGINS
    return False


async def _readable(sock: socket.socket) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(sock, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(sock)
