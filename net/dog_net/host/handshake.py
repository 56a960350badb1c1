"""Greets a new connection, encrypts it, and checks its ticket, token or password."""

import asyncio
import hmac
import secrets
import time
from collections import Counter

from msgspec.structs import replace

from dog_net.host.credentials import TlsIdentity
from dog_net.host.password_backoff import PasswordBackoff
from dog_net.protocol import limits
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.framing import BadMessage, Fields, frame, read_as
from dog_net.protocol.messages import OLDEST_PROTOCOL, PROTOCOL, Greeting, Hello
from dog_net.protocol.password import PasswordHash, new_challenge
from dog_net.protocol.rate_limit import RateLimit
from dog_net.protocol.tls import TlsSession
from dog_net.table import Credentials, Origin, Source, Table

_PASSWORD_TIMEOUT = 10.0
_MAX_SOURCES = 256


class HandshakeError(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class Handshake:
    def __init__(
        self, table: Table, password_hash: PasswordHash | None, tls: TlsIdentity | None
    ) -> None:
        self._tls = tls
        self.password_hash = password_hash
        self._table = table
        self._backoff = PasswordBackoff()
        self._pending: dict[Channel, str] = {}
        self._hellos: dict[str, RateLimit] = {}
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
        challenge, tls_key = new_challenge(), None
        tls = self._tls if address else None  # A link within this process needs none.
        async with asyncio.timeout(limits.HELLO_TIMEOUT):
            will_encrypt = tls is not None and await channel.has_early_bytes()
            channel.send(frame(self._clear_greeting(challenge, tls is not None, will_encrypt)))
            fields = await channel.receive(None)
            if tls and fields.get("type") == "start-tls":
                await channel.start_tls(TlsSession(tls.context))
                challenge, tls_key = new_challenge(), tls.key
                greeting = self._greeting(challenge)
                channel.send(frame(replace(greeting, lineage=tls.lineage)))
                fields = await channel.receive(None)
        hello = _read_hello(fields)
        if address and tls_key is None:
            raise HandshakeError(Cause.UPGRADE_GUEST)
        expires, source = self._tickets.pop(hello.ticket or "", (0.0, None))
        if source and time.monotonic() < expires:
            return hello, source
        known = self._table.knows(hello.token)
        # A player is counted apart from the address, which a flood may share.
        self._count_hello(hello.token if known else address)
        is_companion = hmac.compare_digest(hello.ticket or "", self.companion_ticket)
        if self.password_hash and not (known or is_companion):
            if hello.proof is None:
                raise HandshakeError(Cause.PASSWORD_NEEDED)
            right = self.password_hash.is_proved(challenge, hello.proof, tls_key)
            await self._check_password(address, right)
        return hello, Source(Credentials(Origin.LAN), address)

    def _greeting(self, challenge: str) -> Greeting:
        if self.password_hash is None:
            return self._table.greeting()
        return self._table.greeting(self.password_hash.salt, challenge)

    def _clear_greeting(self, challenge: str, offers_tls: bool, will_encrypt: bool) -> Greeting:
        greeting = replace(self._greeting(challenge), tls=offers_tls)
        if will_encrypt:  # The table's name is usually a person's, and can wait.
            return replace(greeting, name="", salt=None, challenge=None)
        # A guest who will be turned away should not leave a proof for listeners to guess against.
        return replace(greeting, challenge=None)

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


def _read_hello(fields: Fields) -> Hello:
    protocol = fields.get("protocol")
    if fields.get("type") != "hello" or not isinstance(protocol, int):
        raise BadMessage("a guest begins with hello")
    # Before anything else is read, since another version's hello may have another shape.
    if protocol < OLDEST_PROTOCOL:
        raise HandshakeError(Cause.UPGRADE_GUEST)
    if protocol > PROTOCOL:
        raise HandshakeError(Cause.UPGRADE_HOST)
    return read_as(fields, Hello)
