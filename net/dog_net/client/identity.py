"""Builds the hello that a client sends on each connection."""

import asyncio
from dataclasses import dataclass, field

from dog_net.client.seat_tokens import SeatToken
from dog_net.protocol.messages import PROTOCOL, Greeting, Hello
from dog_net.protocol.password import PasswordHash


@dataclass
class Identity:
    name: str
    token: SeatToken = field(default_factory=SeatToken)
    watch: bool = False
    unattended: bool = False
    ticket: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)

    async def hello(self, greeting: Greeting) -> Hello:
        proof = None
        if self.password and greeting.salt and greeting.challenge:
            password_hash = await asyncio.to_thread(PasswordHash.of, self.password, greeting.salt)
            proof = password_hash.proof(greeting.challenge)
        protocol = min(PROTOCOL, greeting.protocol)
        ticket, self.ticket = self.ticket, None
        return Hello(
            protocol, self.name, self.token.secret, self.watch, proof, ticket, self.unattended
        )
