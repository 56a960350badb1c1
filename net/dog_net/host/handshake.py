"""Greets a new connection, and checks its ticket, its token or its proof of the password."""

import asyncio
import hmac
import secrets
import time

from dog_net.protocol import limits
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.framing import BadMessage, Fields, frame, read_as
from dog_net.protocol.messages import PROTOCOL, Hello, Unlock, Unlocking
from dog_net.protocol.password import Exchange, PasswordHash, Proofs
from dog_net.protocol.rate_limit import RateLimit
from dog_net.table import Credentials, Origin, Source, Table

_MAX_SOURCES = 256


class HandshakeError(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class _LimitBySource:
    """A rate limit for each of the latest sources."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._limits: dict[str, RateLimit] = {}

    def of(self, source: str) -> RateLimit:
        limit = self._limits[source] = self._limits.pop(source, RateLimit(self._burst, self._rate))
        if len(self._limits) > _MAX_SOURCES:
            del self._limits[next(iter(self._limits))]
        return limit


class GuessLimit:
    """Limits wrong passwords for the whole table. One address cannot use up what all are allowed.

    A try counts as wrong until it has proved right, so nothing is gained by hanging up.
    """

    def __init__(self) -> None:
        self._table = RateLimit(limits.GUESS_BURST, limits.GUESS_RATE)
        self._addresses = _LimitBySource(limits.GUESS_BURST // 2, limits.GUESS_RATE / 2)

    def take(self, address: str) -> bool:
        now = time.monotonic()
        own = self._addresses.of(address)
        return not own.wait(now) and self._table.take(now) and own.take(now)

    def refund(self, address: str) -> None:
        self._table.refund()
        self._addresses.of(address).refund()


class Handshake:
    def __init__(self, table: Table, key: str | None) -> None:
        self._table = table
        self._key = key
        self._guesses = GuessLimit()
        self._hellos = _LimitBySource(limits.HELLO_BURST, limits.HELLO_RATE)
        self._tickets: dict[str, tuple[float, Source]] = {}
        self.companion_ticket = secrets.token_hex(16)

    def ticket(self, source: Source) -> str:
        """May be called from any thread."""
        now, ticket = time.monotonic(), secrets.token_hex(16)
        for old, (expires, _) in self._tickets.copy().items():
            if expires <= now:
                self._tickets.pop(old, None)
        self._tickets[ticket] = now + limits.TICKET_LIFE, source
        return ticket

    async def accepts(self, password: str, address: str) -> bool:
        """For a password that has come in by another door."""
        known = self._table.password
        if not (known and self._guesses.take(address)):
            return False
        if is_right := await asyncio.to_thread(known.matches, password):
            self._guesses.refund(address)
        return is_right

    async def greet(self, channel: Channel, address: str) -> tuple[Hello, Source]:
        """Raises `HandshakeError`, `BadMessage` or `OSError`."""
        password, proofs = self._table.password, None
        async with asyncio.timeout(limits.HELLO_TIMEOUT):
            channel.send(frame(self._table.greeting()))
            fields = await channel.receive(None)
            if password and fields.get("type") == "unlock":
                proofs = await self._unlock(channel, address, password, read_as(fields, Unlock))
                fields = await channel.receive(None)
        hello = _read_hello(fields)
        if proofs:
            if not hmac.compare_digest(proofs.guest, hello.proof or ""):
                raise HandshakeError(Cause.WRONG_PASSWORD)
            self._guesses.refund(address)
        expires, source = self._tickets.pop(hello.ticket or "", (0.0, None))
        if source and time.monotonic() < expires:
            return hello, source
        known = next(filter(self._table.knows, filter(None, (hello.token, hello.former))), None)
        # Each arrival costs a catch-up and a notice to everyone. A player is counted apart from
        # the address, which a flood may share.
        if not self._hellos.of(known or address).take(time.monotonic()):
            raise HandshakeError(Cause.BUSY)
        is_companion = hmac.compare_digest(hello.ticket or "", self.companion_ticket)
        if self._table.password and not (proofs or known or is_companion):
            raise HandshakeError(Cause.PASSWORD_NEEDED)
        return hello, Source(Credentials(Origin.LAN), address)

    async def _unlock(
        self, channel: Channel, address: str, password: PasswordHash, unlock: Unlock
    ) -> Proofs:
        def exchange() -> tuple[str, Proofs]:
            mine = Exchange(password, self._key or "", as_host=True)
            return mine.share, mine.finish(unlock.share)

        if not self._guesses.take(address):
            raise HandshakeError(Cause.BUSY)
        share, proofs = await asyncio.to_thread(exchange)
        channel.send(frame(Unlocking(share, proofs.host)))
        return proofs


def _read_hello(fields: Fields) -> Hello:
    protocol = fields.get("protocol")
    if fields.get("type") != "hello" or not isinstance(protocol, int):
        raise BadMessage("a guest begins with hello")
    # Before anything else is read, since another version's hello may have another shape.
    if protocol != PROTOCOL:
        raise HandshakeError(Cause.UPGRADE_GUEST if protocol < PROTOCOL else Cause.UPGRADE_HOST)
    return read_as(fields, Hello)
