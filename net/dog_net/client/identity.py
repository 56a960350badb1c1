"""Who a client is at a table: what it says in each hello, and to which hosts it says it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from dog_net.client.seat_tokens import SeatToken
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.codes import Cause, Stage
from dog_net.protocol.connect import JoinError
from dog_net.protocol.messages import PROTOCOL, Greeting, Hello
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.table_state import TableState
from dog_net.protocol.tokens import KnownHost, derived_token, digest, token_for


@dataclass
class Identity:
    name: str
    token: SeatToken
    watch: bool = False
    unattended: bool = False
    ticket: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    terminal: str | None = field(default=None, repr=False)
    sent_on_to: str | None = None  # The key of the host that my last one has given way to.
    _unfinished: int = field(init=False)
    _lineage: tuple[str, ...] = field(init=False, default=())  # Of my present host.

    def __post_init__(self) -> None:
        self._unfinished = self.token.stored.unfinished

    @property
    def host_key(self) -> str | None:
        """Of the host at which I last sat, if it encrypts."""
        hosts = self.token.stored.hosts
        return hosts[-1].key if hosts else None

    def token_for(self, greeting: Greeting, key: str | None) -> str:
        """Raises `JoinError` for a host that must not be shown a token."""
        stored = self.token.stored
        if not stored.hosts:
            return stored.token
        if key is None:
            raise JoinError(Cause.KEY_CHANGED)
        vouched = key == self.sent_on_to
        if key in self._lineage and not vouched:
            raise JoinError(Cause.MOVED)  # A former host is back, and lacks all that came since.
        if token := token_for(stored.hosts, key, greeting.lineage, vouched):
            return token
        if vouched:  # I came after the table had split, and am new to this half.
            return derived_token(digest(stored.token), [key])
        raise JoinError(Cause.KEY_CHANGED)

    def hello(self, greeting: Greeting, key: str | None, proof: str | None = None) -> Hello:
        """At first contact this ties my token to the key. Raises `JoinError`."""
        token = self.token_for(greeting, key)
        if key and not self.token.stored.hosts:
            self.token.update(replace(self.token.stored, hosts=(KnownHost(key, token),)))
        ticket, self.ticket = self.ticket, None
        return Hello(
            protocol=min(PROTOCOL, greeting.protocol),
            name=self.name,
            token=token,
            watch=self.watch,
            proof=proof,
            ticket=ticket,
            unattended=self.unattended,
            unfinished=self._unfinished,
            terminal=self.terminal,
        )

    async def proof(self, greeting: Greeting, key: str | None) -> str | None:
        if not (self.password and greeting.salt and greeting.challenge):
            return None
        password_hash = await asyncio.to_thread(PasswordHash.of, self.password, greeting.salt)
        return password_hash.proof(greeting.challenge, key)

    def note(
        self,
        table: TableState,
        host: KnownHost | None,
        lineage: tuple[str, ...],
        addresses: Sequence[Address],
    ) -> None:
        """Follows the table's state, so that I come back as what I am now, and to whom I may."""
        self.watch = table.me is None
        self._unfinished = table.game if table.stage is Stage.PLAYING else 0
        self._lineage, self.sent_on_to = lineage, None
        hosts = self.token.stored.hosts
        if host:
            earlier = (other for other in hosts if other.key != host.key)
            hosts = (*earlier, host)[-limits.HOSTS_REMEMBERED :]
        stored = replace(
            self.token.stored,
            name=self.name,
            table_name=table.name,
            addresses=() if self.watch else tuple(addresses),
            unfinished=self._unfinished,
            hosts=hosts,
        )
        if self.watch:
            self.token.update(stored)
        else:
            self.token.save(stored)
