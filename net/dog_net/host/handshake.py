"""Where strangers wait until they have said who they are, and have shown the password."""

import asyncio
import secrets
import time
from collections import Counter

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause
from dog_net.protocol.framing import BadMessage, frame, read_as
from dog_net.protocol.messages import OLDEST_PROTOCOL, PROTOCOL, Hello
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.rate_limit import RateLimit
from dog_net.table import Credentials, Origin, Table
from dog_net.transport.channel import Channel
from dog_net.transport.password_backoff import PasswordBackoff

_JUDGED_WITHIN = 10.0
_SOURCES_REMEMBERED = 256


class HandshakeError(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class Handshake:
    def __init__(self, table: Table, lock: PasswordHash | None) -> None:
        self.lock = lock
        self._table = table
        self._throttle = PasswordBackoff()
        self._strangers: dict[Channel, str] = {}
        self._hellos: dict[str, RateLimit] = {}
        self._tickets: dict[str, tuple[float, Credentials]] = {}

    def ticket(self, credentials: Credentials) -> str:
        now, ticket = time.monotonic(), secrets.token_hex(16)
        self._tickets = {old: held for old, held in self._tickets.items() if held[0] > now}
        self._tickets[ticket] = now + limits.TICKET_LIFE, credentials
        return ticket

    def enter(self, channel: Channel, address: str) -> None:
        """Makes room at the cost of whichever address hogs it, so that nobody can be locked out."""
        self._strangers[channel] = address
        if len(self._strangers) > limits.STRANGERS:
            [(hog, _)] = Counter(self._strangers.values()).most_common(1)
            oldest = next(other for other, source in self._strangers.items() if source == hog)
            self.forget(oldest)
            oldest.abort()

    def forget(self, channel: Channel) -> None:
        self._strangers.pop(channel, None)

    async def greet(self, channel: Channel, address: str) -> tuple[Hello, Credentials]:
        """Raises `HandshakeError`, `BadMessage` or `OSError`."""
        lock, challenge = self.lock, secrets.token_hex(16)
        greeting = self._table.greeting(lock.salt, challenge) if lock else self._table.greeting()
        channel.send(frame(greeting))
        hello = await _hear_hello(channel)
        expires, credentials = self._tickets.pop(hello.ticket or "", (0.0, None))
        if credentials and time.monotonic() < expires:
            return hello, credentials
        known = self._table.knows(hello.token)
        # A player is counted apart from the address, which a flood may share.
        self._count_hello(hello.token if known else address)
        if lock and not known:
            if hello.proof is None:
                raise HandshakeError(Cause.PASSWORD_NEEDED)
            await self._judge(address, lock.is_proved(challenge, hello.proof))
        return hello, Credentials(Origin.LAN)

    def _count_hello(self, source: str) -> None:
        """Each arrival costs a catch-up and is news to everyone, so they are rationed."""
        now, fresh = time.monotonic(), RateLimit(limits.HELLO_BURST, limits.HELLO_RATE)
        allowance = self._hellos[source] = self._hellos.pop(source, fresh)
        if len(self._hellos) > _SOURCES_REMEMBERED:
            del self._hellos[next(iter(self._hellos))]
        if allowance.wait(now):
            raise HandshakeError(Cause.BUSY)
        allowance.spend(now)

    async def _judge(self, address: str, right: bool) -> None:
        async def verdict() -> bool:
            return right

        try:
            async with asyncio.timeout(_JUDGED_WITHIN):
                if not await self._throttle.judge(address, verdict):
                    raise HandshakeError(Cause.WRONG_PASSWORD)
        except TimeoutError:
            raise HandshakeError(Cause.BUSY) from None


async def _hear_hello(channel: Channel) -> Hello:
    fields = await channel.receive(limits.GREET_WITHIN)
    protocol = fields.get("protocol")
    if fields.get("type") != "hello" or not isinstance(protocol, int):
        raise BadMessage("a guest begins with hello")
    # Before anything else is read, since another version's hello may have another shape.
    if protocol < OLDEST_PROTOCOL:
        raise HandshakeError(Cause.UPGRADE_GUEST)
    if protocol > PROTOCOL:
        raise HandshakeError(Cause.UPGRADE_HOST)
    return read_as(fields, Hello)
