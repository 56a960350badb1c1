"""Reaching a table: several addresses race, and the first to greet with the right id wins."""

import asyncio
import ssl
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.framing import BadMessage, read_as
from dog_net.protocol.messages import PROTOCOL, Greeting, Versions
from dog_net.protocol.sanitize import clean
from dog_net.protocol.tls import client_context, key_of

AddressLookup = Callable[[str], Awaitable[Sequence[Address]]]

_HEAD_START = 0.05  # Of each address over the next.
_REDIAL_EVERY = 0.5
MISMATCHES = (Cause.UPGRADE_GUEST, Cause.UPGRADE_HOST)


class JoinError(Exception):
    def __init__(self, cause: Cause, version: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.version = clean(version, limits.NAME_LENGTH)  # The host's, if it has said.


class Connection(NamedTuple):
    channel: Channel
    greeting: Greeting
    # Within this process there are neither.
    address: Address | None = None
    key: str | None = None


# Raises `JoinError` for a host that must not be told anything.
TrustCheck = Callable[[Connection], object]


async def dial(
    addresses: Sequence[Address], table_id: str | None = None, check: TrustCheck | None = None
) -> Connection:
    """Raises `JoinError`."""
    with _Race(table_id, check) as race:
        race.enter(addresses)
        while race.running:
            if connection := await race.winner(None):
                return connection
        raise race.failure


async def reach(
    addresses: Sequence[Address], table_id: str | None, find: AddressLookup | None
) -> Connection:
    """Dials a table, and looks for it elsewhere if it is not at these addresses."""
    try:
        return await dial(addresses, table_id)
    except JoinError as error:
        if error.cause not in (Cause.UNREACHABLE, Cause.NOT_A_TABLE) or not (table_id and find):
            raise
        return await dial(await find(table_id), table_id)


async def redial(
    addresses: Sequence[Address], table_id: str, find: AddressLookup | None, check: TrustCheck
) -> Connection:
    """Tries until the table answers, wherever it is now. Raises `JoinError` if it never can.

    New tries start while old ones still wait, since TCP's own retries grow far apart.
    """
    found: Sequence[Address] = ()
    search: asyncio.Future[Sequence[Address]] | None = None
    try:
        with _Race(table_id, check) as race:
            while race.failure.cause not in MISMATCHES:
                race.enter(list(dict.fromkeys([*found, *addresses])))
                next_round = time.monotonic() + _REDIAL_EVERY
                while (left := next_round - time.monotonic()) > 0:
                    if connection := await race.winner(left):
                        return connection
                if search and search.done():
                    found, search = search.result() or found, None
                if find and not search:
                    search = asyncio.ensure_future(find(table_id))
            raise race.failure
    finally:
        if search:
            search.cancel()


async def read_greeting(channel: Channel, table_id: str | None = None) -> Greeting:
    """Raises `JoinError`, or `OSError` if nothing comes."""
    try:
        fields = await channel.receive(None)
        if fields.get("type") != "greeting" or table_id not in (None, fields.get("id")):
            raise JoinError(Cause.NOT_A_TABLE)
        versions = read_as(fields, Versions)
        if versions.protocol < PROTOCOL:
            raise JoinError(Cause.UPGRADE_HOST, versions.version)
        if versions.protocol > PROTOCOL:
            raise JoinError(Cause.UPGRADE_GUEST, versions.version)
        return read_as(fields, Greeting)
    except BadMessage as error:
        raise JoinError(Cause.NOT_A_TABLE) from error


async def _greet(address: Address, table_id: str | None) -> Connection:
    """Raises `JoinError` if something else answers, and `OSError` if nothing does."""
    try:
        streams = await asyncio.open_connection(*address, ssl=client_context(), server_hostname="")
    except (ssl.SSLError, ConnectionResetError) as error:
        # A host of protocol 1 greets in the clear, and its greeting says who should upgrade.
        channel = Channel(*await asyncio.open_connection(*address), limits.HOST_FRAME)
        await _greeting_or_abort(channel, table_id)
        channel.abort()
        raise JoinError(Cause.NOT_A_TABLE) from error
    key = key_of(streams[1].get_extra_info("ssl_object").getpeercert(binary_form=True))
    channel = Channel(*streams, limits.HOST_FRAME)
    return Connection(channel, await _greeting_or_abort(channel, table_id), address, key)


async def _greeting_or_abort(channel: Channel, table_id: str | None) -> Greeting:
    try:
        return await read_greeting(channel, table_id)
    except BaseException:
        channel.abort()
        raise


class _Race:
    def __init__(self, table_id: str | None, check: TrustCheck | None = None) -> None:
        self._table_id = table_id
        self._check = check
        self.running: set[asyncio.Task[Connection | None]] = set()
        self.failure = JoinError(Cause.UNREACHABLE)  # The most telling so far.

    def __enter__(self) -> "_Race":
        return self

    def __exit__(self, *_: object) -> None:
        for loser in self.running:
            if not loser.cancel() and (connection := loser.result()):
                connection.channel.abort()

    def enter(self, addresses: Sequence[Address]) -> None:
        for place, address in enumerate(addresses):
            self.running.add(asyncio.create_task(self._try(address, place * _HEAD_START)))

    async def winner(self, timeout: float | None) -> Connection | None:
        """Waits for one try to end."""
        if not self.running:
            await asyncio.sleep(timeout or 0)
            return None
        done, _ = await asyncio.wait(
            self.running, timeout=timeout, return_when=asyncio.FIRST_COMPLETED
        )
        for attempt in done:
            self.running.remove(attempt)
            if connection := attempt.result():
                return connection
        return None

    async def _try(self, address: Address, delay: float) -> Connection | None:
        await asyncio.sleep(delay)
        connection = None
        try:
            async with asyncio.timeout(limits.HELLO_TIMEOUT):
                connection = await _greet(address, self._table_id)
            if self._check:
                self._check(connection)
            return connection
        except JoinError as failure:
            if connection:
                connection.channel.abort()
            if self.failure.cause not in MISMATCHES:
                self.failure = failure
        except (OSError, UnicodeError):  # The latter for a name that DNS cannot carry.
            pass
        return None
