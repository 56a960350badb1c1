"""Who a client is at a table: what it says in each hello, and what it remembers for the next."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from dog_net.client.seat_tokens import SeatToken
from dog_net.protocol.codes import ALL_FEATURES, Stage
from dog_net.protocol.messages import PROTOCOL, Greeting, Hello
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.table_state import TableState
from dog_net.transport.addresses import Address


@dataclass
class Identity:
    name: str
    token: SeatToken
    watch: bool = False
    unattended: bool = False
    ticket: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    unfinished: int = field(init=False)

    def __post_init__(self) -> None:
        self.unfinished = self.token.stored.unfinished

    async def hello(self, greeting: Greeting) -> Hello:
        proof = None
        if self.password and greeting.salt and greeting.challenge:
            password_hash = await asyncio.to_thread(PasswordHash.of, self.password, greeting.salt)
            proof = password_hash.proof(greeting.challenge)
        ticket, self.ticket = self.ticket, None
        return Hello(
            protocol=min(PROTOCOL, greeting.protocol),
            name=self.name,
            token=self.token.secret,
            watch=self.watch,
            proof=proof,
            ticket=ticket,
            unattended=self.unattended,
            features=ALL_FEATURES,
            unfinished=self.unfinished,
        )

    def note(self, table: TableState, addresses: Sequence[Address]) -> None:
        """Follows the table's state, so that I come back as what I am now."""
        self.watch = table.me is None
        self.unfinished = table.game if table.stage is Stage.PLAYING else 0
        if not self.watch:
            stored = replace(
                self.token.stored,
                name=self.name,
                table_name=table.name,
                addresses=tuple(addresses),
                unfinished=self.unfinished,
            )
            self.token.save(stored)
