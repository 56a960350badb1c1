"""Greets a new connection, reads its hello, and checks its ticket, token or password."""

import asyncio
import secrets
import time
from collections import Counter

from dog_net.host.password_backoff import PasswordBackoff
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause
from dog_net.protocol.framing import BadMessage, frame, read_as
from dog_net.protocol.messages import OLDEST_PROTOCOL, PROTOCOL, Hello
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.rate_limit import RateLimit
from dog_net.table import Credentials, Origin, Source, Table
from dog_net.transport.channel import Channel

_PASSWORD_TIMEOUT = 10.0
_MAX_SOURCES = 256


class HandshakeError(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class Handshake:
    def __init__(self, table: Table, password_hash: PasswordHash | None) -> None:
        self.password_hash = password_hash
        self._table = table
        self._backoff = PasswordBackoff()
        self._pending: dict[Channel, str] = {}
        self._hellos: dict[str, RateLimit] = {}
        self._tickets: dict[str, tuple[float, Source]] = {}

    def ticket(self, source: Source) -> str:
        now, ticket = time.monotonic(), secrets.token_hex(16)
        self._tickets = {old: held for old, held in self._tickets.items() if held[0] > now}
        self._tickets[ticket] = now + limits.TICKET_LIFE, source
        return ticket

    def add_pending(self, channel: Channel, address: str) -> None:
        """Over the limit, drops the oldest of the busiest address, so nobody is locked out."""
        self._pending[channel] = address
        if len(self._pending) > limits.PENDING_CONNECTIONS:
            [(busiest, _)] = Counter(self._pending.values()).most_common(1)
            oldest = next(other for other, source in self._pending.items() if source == busiest)
            self.remove_pending(oldest)
            oldest.abort()

    def remove_pending(self, channel: Channel) -> None:
        self._pending.pop(channel, None)

    async def greet(self, channel: Channel, address: str) -> tuple[Hello, Source]:
        """Raises `HandshakeError`, `BadMessage` or `OSError`."""
        password_hash, challenge = self.password_hash, secrets.token_hex(16)
        greeting = (
            self._table.greeting(password_hash.salt, challenge)
            if password_hash
            else self._table.greeting()
        )
        channel.send(frame(greeting))
        hello = await _read_hello(channel)
        expires, source = self._tickets.pop(hello.ticket or "", (0.0, None))
        if source and time.monotonic() < expires:
            return hello, source
        known = self._table.knows(hello.token)
        # A player is counted apart from the address, which a flood may share.
        self._count_hello(hello.token if known else address)
        if password_hash and not known:
            if hello.proof is None:
                raise HandshakeError(Cause.PASSWORD_NEEDED)
            await self._check_password(address, password_hash.is_proved(challenge, hello.proof))
        return hello, Source(Credentials(Origin.LAN), address)

    def _count_hello(self, source: str) -> None:
        """Arrivals are rate-limited, since each costs a catch-up and a notice to everyone."""
        now, fresh = time.monotonic(), RateLimit(limits.HELLO_BURST, limits.HELLO_RATE)
        rate_limit = self._hellos[source] = self._hellos.pop(source, fresh)
        if len(self._hellos) > _MAX_SOURCES:
            del self._hellos[next(iter(self._hellos))]
        if rate_limit.wait(now):
            raise HandshakeError(Cause.BUSY)
        rate_limit.spend(now)

    async def _check_password(self, address: str, right: bool) -> None:
        async def verdict() -> bool:
            return right

        try:
            async with asyncio.timeout(_PASSWORD_TIMEOUT):
                if not await self._backoff.check(address, verdict):
                    raise HandshakeError(Cause.WRONG_PASSWORD)
        except TimeoutError:
            raise HandshakeError(Cause.BUSY) from None


async def _read_hello(channel: Channel) -> Hello:
    fields = await channel.receive(limits.HELLO_TIMEOUT)
    protocol = fields.get("protocol")
    if fields.get("type") != "hello" or not isinstance(protocol, int):
        raise BadMessage("a guest begins with hello")
    # Before anything else is read, since another version's hello may have another shape.
    if protocol < OLDEST_PROTOCOL:
        raise HandshakeError(Cause.UPGRADE_GUEST)
    if protocol > PROTOCOL:
        raise HandshakeError(Cause.UPGRADE_HOST)
    return read_as(fields, Hello)
