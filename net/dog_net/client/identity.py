"""Who a client is at a table: what it says in each hello, and to which host it says it."""

import asyncio
import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from dog_net.client.seat_tokens import KnownHost, SeatToken, StoredToken
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.codes import Cause, Stage
from dog_net.protocol.connect import Connection, JoinError
from dog_net.protocol.framing import BadMessage, frame, read_from_host
from dog_net.protocol.messages import PROTOCOL, Bye, Hello, Unlock, Unlocking
from dog_net.protocol.password import Exchange, PasswordHash
from dog_net.protocol.table_state import TableState


class Referral(NamedTuple):
    """What I bring from one table to another that it has vouched for."""

    key: str
    password: PasswordHash | None = None
    former: str | None = None  # My token, which only the heir of its table may be shown.


@dataclass
class Identity:
    name: str
    token: SeatToken
    watch: bool = False
    unattended: bool = False
    ticket: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    terminal: str | None = field(default=None, repr=False)
    referral: Referral | None = field(default=None, repr=False)
    _unfinished: int = field(init=False)
    _is_stranger: bool = field(init=False)  # The table would not know my token.

    def __post_init__(self) -> None:
        self._unfinished = self.token.stored.unfinished
        self._is_stranger = not (self.token.stored.hosts or self._former)

    def check(self, connection: Connection) -> None:
        """Raises `JoinError` for a host that must be told nothing."""
        keys = [self.referral.key] if self.referral else []
        is_tied = bool(self.token.stored.hosts)
        if keys not in ([], [connection.key]) or (is_tied and not self._secret(connection.key)):
            raise JoinError(Cause.KEY_CHANGED)

    async def hello(self, connection: Connection) -> Hello:
        """Proves the password first if need be. At first contact it ties my token to the key.

        Raises `JoinError`, `BadMessage` or `OSError`.
        """
        self.check(connection)
        proof = await self._unlock(connection) if self._is_stranger else None
        stored, key = self.token.stored, connection.key
        if key and not stored.hosts:
            self._keep(replace(stored, hosts=(KnownHost(key, stored.token),)))
        ticket, self.ticket = self.ticket, None
        return Hello(
            protocol=PROTOCOL,
            name=self.name,
            token=self._secret(key) or stored.token,
            watch=self.watch,
            proof=proof,
            ticket=ticket,
            former=self._former,
            unattended=self.unattended,
            unfinished=self._unfinished,
            terminal=self.terminal,
        )

    def fall_back_on_password(self) -> bool:
        """The table has not known my token. Returns whether another try could end differently."""
        was_stranger, self._is_stranger = self._is_stranger, True
        return not was_stranger

    def note(self, table: TableState, addresses: Sequence[Address]) -> None:
        """Follows the table's state, so that I come back as what I am now."""
        self.watch, self._is_stranger = table.me is None, False
        self._unfinished = table.game if table.stage is Stage.PLAYING else 0
        self.referral = self.referral and self.referral._replace(former=None)
        self._keep(
            replace(
                self.token.stored,
                name=self.name,
                table_name=table.name,
                addresses=() if self.watch else tuple(addresses),
                unfinished=self._unfinished,
            )
        )

    def refer(self, key: str, password: PasswordHash | None, former_key: str | None) -> Referral:
        """`former_key` is that of my host, if it has handed the table on to the one with `key`."""
        return Referral(key, password, self._secret(former_key))

    @property
    def _former(self) -> str | None:
        return self.referral.former if self.referral else None

    def _secret(self, key: str | None) -> str | None:
        return next((host.token for host in self.token.stored.hosts if host.key == key), None)

    def _keep(self, stored: StoredToken) -> None:
        if self.watch:
            self.token.update(stored)
        else:
            self.token.save(stored)

    async def _unlock(self, connection: Connection) -> str | None:
        """Returns my proof, once the host has given its own. None if I have nothing to prove."""
        channel, greeting, _, key = connection
        password = self.referral.password if self.referral else None
        if not (key and greeting.salt):
            return None
        if self.password and not (password and password.salt == greeting.salt):
            password = await asyncio.to_thread(PasswordHash.of, self.password, greeting.salt)
        if not (password and password.salt == greeting.salt):
            return None
        exchange = await asyncio.to_thread(Exchange, password, key, as_host=False)
        channel.send(frame(Unlock(exchange.share)))
        answer = read_from_host(await channel.receive(limits.HELLO_TIMEOUT))
        if isinstance(answer, Bye):
            raise JoinError(answer.cause)
        if not isinstance(answer, Unlocking):
            raise BadMessage("the host has not answered the password")
        proofs = await asyncio.to_thread(exchange.finish, answer.share)
        if not hmac.compare_digest(proofs.host, answer.proof):
            raise JoinError(Cause.WRONG_PASSWORD)
        return proofs.guest
