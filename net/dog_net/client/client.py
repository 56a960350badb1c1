"""A person's place at a table: the latest state, the events in order, and a way to ask."""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from dog_engine.actions import Action
from dog_engine.notation import action_text
from dog_engine.view import SeatView
from dog_net.client.events import ClientEvent, Link, LinkState, RequestRefused
from dog_net.client.identity import Identity
from dog_net.client.protocol import Received
from dog_net.client.reconnector import Reconnector
from dog_net.client.request_checks import cleaned
from dog_net.client.seat_tokens import (
    forget_table,
    new_token,
    take_token,
)
from dog_net.client.takeover_standby import Takeover, as_reached_from_here
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause, Denial
from dog_net.protocol.connect import AddressLookup, Connection, JoinError, reach, read_greeting
from dog_net.protocol.requests import Act, Leave, Request
from dog_net.protocol.sanitize import clean_name
from dog_net.protocol.table_state import TableState

_MAX_UNANSWERED = 64


class Client:
    """Made by `join` or `Host.sit`. Iterate over it for events. Its properties are the latest."""

    def __init__(self, link: Reconnector) -> None:
        self._link = link
        self._protocol = link.protocol
        self._events = link.events

    @classmethod
    async def join(
        cls,
        addresses: Sequence[Address],
        name: str,
        *,
        table_id: str | None = None,
        password: str | None = None,
        watch: bool = False,
        unattended: bool = False,
        may_host: bool = False,
        afresh: bool = False,
        ticket: str | None = None,
        terminal: str | None = None,
        tokens: Path | None = None,
        archive: Path | None = None,
        find: AddressLookup | None = None,
        on_waiting: Callable[[], None] | None = None,
    ) -> Self:
        """Returns once I am at the table. Raises `JoinError`.

        `tokens` and `archive` are folders, for my way back after a restart and for finished
        games. `find` looks for the table if it moves. `on_waiting`: the owner is being asked.
        `unattended`: a program plays, and answers no knock. `may_host`: I could carry the table
        on. `afresh`: forget my seat and the table's key. `terminal`: a secret that the clients at
        one keyboard share.
        """
        name = clean_name(name)

        async def attempt() -> Self:
            connection = await reach(addresses, table_id, find)
            found = connection.greeting.id
            if tokens and afresh:
                forget_table(tokens, found)
            token = (
                take_token(tokens, found, name, connection.key)
                if tokens and not watch
                else new_token(tokens, found, name)
            )
            identity = Identity(name, token, watch, unattended, ticket, password, terminal)
            link = Reconnector(identity, addresses, find, archive, on_waiting, may_host=may_host)
            await link.start(connection)
            return cls(link)

        try:
            return await attempt()
        except JoinError as error:
            if error.cause is not Cause.REPLACED:
                raise
        return await attempt()  # My stored token was out of date, and is forgotten now.

    @classmethod
    async def in_process(cls, channel: Channel, name: str, ticket: str) -> Self:
        """Joins a host in this process. Raises `JoinError`."""
        greeting, name = await read_greeting(channel), clean_name(name)
        link = Reconnector(Identity(name, new_token(None, greeting.id, name), ticket=ticket))
        await link.start(Connection(channel, greeting, None))
        return cls(link)

    @property
    def link(self) -> Link:
        return self._link.state

    @property
    def key(self) -> str | None:
        """The host's, if the connection is encrypted."""
        return self._link.identity.host_key

    def successors(self, host: str) -> list[str]:
        """The computers of the guests who could carry the table on, if the host's is at `host`."""
        offers = as_reached_from_here(self._protocol.succession.successors, Address(host, 0))
        return [offer.host for offer in offers]

    @property
    def table(self) -> TableState:
        assert self._protocol.latest
        return self._protocol.latest.table

    @property
    def view(self) -> SeatView | None:
        assert self._protocol.latest
        return self._protocol.latest.view

    @property
    def seconds_left(self) -> float | None:
        """On the turn clock, or None while it does not run."""
        latest = self._protocol.latest
        if not latest or latest.seconds_left is None or self.link.state is not LinkState.CONNECTED:
            return None
        return max(0.0, latest.seconds_left - (time.monotonic() - self._link.updated_at))

    @property
    def in_flight(self) -> bool:
        """True from a request until its answer has been taken from the events."""
        return self._events.pending_answers > 0

    @property
    def unanswered(self) -> list[Request]:
        """The requests that `table` does not show yet, the oldest first."""
        return list(self._protocol.unanswered.values())

    @property
    def may_take_over(self) -> bool:
        """Whether the host is out of reach, and `Host.take_over` can be given this client."""
        return self._link.may_take_over

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ClientEvent:
        event = await self._events.take()
        if event is None:
            raise StopAsyncIteration
        return event

    def act(self, action: Action, decision: int | None = None) -> None:
        """`decision` is that of the view in which the action was chosen; by default the latest."""
        if decision is None:
            decision = self.view.decision if self.view else 0
        self.send(Act(self.table.game, decision, action_text(action)))

    def send(self, request: Request) -> None:
        """An `Update` or a `RequestRefused` answers it, if need be after the link has come back."""
        if self.link.state is LinkState.CLOSED:
            return
        request = cleaned(request)
        self._events.pending_answers += 1
        if len(self._protocol.unanswered) >= _MAX_UNANSWERED:
            self._events.put(Received(RequestRefused(request, Denial.TOO_FAST), (request,)))
        elif isinstance(request, Act) and self._protocol.host_is_new:
            self._events.put(Received(RequestRefused(request, Denial.STALE), (request,)))
        else:
            self._link.send(self._protocol.ask(request))

    async def close(self) -> None:
        """Leaves the table. During a game my seat is kept for me, and a bot plays it."""
        if self._protocol.seated:
            self.send(Leave())
            await asyncio.wait([self._link.task], timeout=1.0)
        await self._link.stop(Cause.LEFT)

    def prepare_takeover(self) -> Takeover:
        """For `Host.take_over`. Frees the reserved port. Raises `JoinError`."""
        return self._link.prepare_takeover()

    async def become_host(self) -> None:
        """For `Host.take_over`, once it cannot fail any more. Ends this client."""
        await self._link.stop(Cause.MOVED)
