"""A person's place at a table: the latest state, the events in order, and a way to ask."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Self

from msgspec.structs import replace

from dog_engine.actions import Action
from dog_engine.notation import action_text
from dog_engine.view import SeatView
from dog_net.client.events import ClientEvent, Link, LinkState, OtherTable, Received, RequestRefused
from dog_net.client.identity import Identity, Referral
from dog_net.client.link import TableLink
from dog_net.client.seat_tokens import forget_table, new_token, take_token
from dog_net.client.standby import as_reached_from_here
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause, Denial
from dog_net.protocol.connect import AddressLookup, Connection, JoinError, reach, read_greeting
from dog_net.protocol.framing import BadMessage
from dog_net.protocol.messages import NowHosting, Venue
from dog_net.protocol.requests import Act, Leave, Remove, Rename, Request, Say
from dog_net.protocol.sanitize import clean, clean_name, visible
from dog_net.protocol.table_state import TableState
from dog_net.table import succession
from dog_net.table.succession import Inheritance

_MAX_UNANSWERED = 64


class Client:
    """Made by `join` or `Host.sit`. Iterate over it for events. Its properties are the latest."""

    def __init__(self, link: TableLink) -> None:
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
        referral: Referral | None = None,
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
        one keyboard share. `referral`: I come from a table that has vouched for this one.
        """
        name = clean_name(name)

        async def attempt() -> Self:
            connection = await reach(addresses, table_id, find)
            found = connection.greeting.id
            if tokens and afresh:
                forget_table(tokens, found)
            token = (
                take_token(tokens, found, name)
                if tokens and not watch
                else new_token(tokens, found, name)
            )
            identity = Identity(
                name, token, watch, unattended, ticket, password, terminal, referral
            )
            link = TableLink(
                identity,
                connection,
                addresses,
                find,
                archive,
                on_waiting,
                may_host=may_host,
                looks_out=may_host,
            )
            await link.start()
            return cls(link)

        try:
            return await attempt()
        except JoinError as error:
            if error.cause is not Cause.REPLACED:
                raise
        return await attempt()  # My stored token was out of date, and is forgotten now.

    @classmethod
    async def in_process(cls, channel: Channel, name: str, ticket: str, *, looks_out: bool) -> Self:
        """Joins a host in this process. Raises `JoinError`."""
        greeting, name = await read_greeting(channel), clean_name(name)
        identity = Identity(name, new_token(None, greeting.id, name), ticket=ticket)
        link = TableLink(identity, Connection(channel, greeting), looks_out=looks_out)
        await link.start()
        return cls(link)

    @property
    def link(self) -> Link:
        return self._link.state

    @property
    def key(self) -> str | None:
        """The table's. None within the host's process."""
        return self._link.connection.key

    @property
    def name(self) -> str:
        """As I gave it, before the table made it unique."""
        return self._link.identity.name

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
        request = _cleaned(request)
        self._events.pending_answers += 1
        if len(self._protocol.unanswered) >= _MAX_UNANSWERED:
            self._events.put(Received(RequestRefused(request, Denial.TOO_FAST), (request,)))
        else:
            self._link.send(self._protocol.ask(request))

    def step_away(self) -> None:
        """Drops the link until `come_back`, for a hosted guest whose own link has dropped."""
        self._link.step_away()

    def come_back(self, ticket: str | None) -> None:
        """The ticket serves if the table has forgotten me meanwhile."""
        self._link.come_back(ticket)

    async def close(self) -> None:
        """Leaves the table. During a game my seat is kept for me, and a bot plays it."""
        if self._protocol.seated:
            self.send(Leave())
            await asyncio.wait([self._link.task], timeout=1.0)
        await self._link.stop()

    # When the host goes. `seats_here` are those of the people at my terminal, mine first.

    @property
    def other_tables(self) -> list[OtherTable]:
        """Those that I have been told of, and that still answer."""
        return self._link.lookout.found

    @property
    def handed_to(self) -> Venue | None:
        """Set if the host has ended my link with `Cause.MOVED`."""
        return self._link.handed_to

    def successors(self, host: str) -> list[Venue]:
        """The guests who could carry the table on, if the host's computer is at `host`."""
        return as_reached_from_here(self._protocol.succession.successors, host)

    def mark_as_moving(self) -> None:
        """I am going to another table, so however this link ends, its last event says MOVED."""
        self._link.mark_as_moving()

    def referral(self, venue: Venue) -> Referral:
        """For joining one of `other_tables`, or `handed_to`."""
        password = None
        with suppress(BadMessage):  # A spectator has no outline.
            password = succession.read_outline(
                self._protocol.succession.records
            ).hosted.password_hash
        return self._link.identity.refer(
            venue.key, password, self.key if venue == self.handed_to else None
        )

    @property
    def may_take_over(self) -> bool:
        """Whether the host is out of reach, and I have what a copy of the table takes."""
        return self._link.may_take_over

    def take_over(self, seats_here: Sequence[int], name: str) -> Inheritance:
        """A copy of the table under that name, for `Host.carry_on`. Raises `BadMessage`."""
        link, (_, _, address, key) = self._link, self._link.connection
        assert address and key
        copy = self._protocol.copy(
            seats_here, name, SystemRandom(), host_has_left=link.host_has_quit
        )
        host = Venue(key, *address, self._protocol.succession.host)
        others = link.from_here(self._protocol.succession.successors)
        mine = {self.table.names[seat] for seat in seats_here}
        return self._at_my_venue(copy, [host, *(each for each in others if each.name not in mine)])

    async def wait_until_heir(self) -> None:
        """Returns once I have accepted the table, and its save has arrived."""
        await self._link.is_heir.wait()

    def inherit(self, seats_here: Sequence[int]) -> Inheritance:
        """After `wait_until_heir`, for `Host.carry_on`. Raises `BadMessage`."""
        return self._at_my_venue(succession.handed_on(self._protocol.handed_save, seats_here), [])

    def renounce(self) -> None:
        """I could not open the table that I was handed, and wait for its old host again."""
        self._link.renounce()

    async def confirm_hosting(self, word: NowHosting) -> None:
        """Lets the former host send the others on and retire its save. Ends this client."""
        self.mark_as_moving()
        self._link.send(word)
        await asyncio.wait([self._link.task], timeout=limits.HOST_SILENCE)
        await self._link.stop()

    def _at_my_venue(self, inheritance: Inheritance, relatives: list[Venue]) -> Inheritance:
        standby = self._link.standby
        if not (standby and standby.certificate):
            raise BadMessage("I have not offered to host")
        standby.release_port()
        relatives += self._link.from_here(self._protocol.succession.relatives)
        hosted = replace(
            inheritance.hosted,
            port=standby.port,
            certificate=standby.certificate.pem,
            relatives=tuple(relatives[: limits.RELATIVES]),
        )
        return inheritance._replace(hosted=hosted)


def _cleaned(request: Request) -> Request:
    """With its text cut to length, so that it fits into a frame."""
    match request:
        case Say(text):
            return Say(clean(text, limits.CHAT_LENGTH))
        case Remove(name):
            return Remove(clean_name(name))
        case Rename(name, table_name):
            table_name = table_name and clean(table_name, limits.TABLE_NAME_LENGTH)
            return Rename(visible(name, limits.NAME_LENGTH), table_name)
    return request
