"""A person's link to a table. It keeps itself alive, comes back by itself, and loses no request."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from dog_engine.actions import Action
from dog_engine.notation import action_text
from dog_engine.variant import Teams
from dog_engine.view import SeatView
from dog_net.client.connection import run_connection
from dog_net.client.event_queue import EventQueue
from dog_net.client.events import ClientEvent, Link, LinkState, MissedGame, RequestRefused, Update
from dog_net.client.identity import Identity
from dog_net.client.protocol import ClientProtocol, Received
from dog_net.client.seat_tokens import new_token, take_token
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Reseat, Stage
from dog_net.protocol.framing import BadMessage, frame
from dog_net.protocol.messages import Bye, Notice
from dog_net.protocol.requests import (
    Act,
    DrawTeams,
    Leave,
    Rematch,
    Remove,
    Rename,
    Request,
    Say,
    SetClock,
    SetRules,
    StandUp,
    SwapSeats,
    TakeSeat,
)
from dog_net.protocol.sanitize import clean, clean_name, visible
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import ArchiveWriter
from dog_net.transport.addresses import Address
from dog_net.transport.channel import Channel
from dog_net.transport.connect import (
    MISMATCHES,
    AddressLookup,
    Connection,
    JoinError,
    dial,
    read_greeting,
    redial,
)

_TEMPORARY = (Cause.LOST, Cause.SAVED, Cause.BUSY)
_SEAT_IS_GONE = (Cause.REMOVED, Cause.REPLACED, Cause.ABANDONED, Cause.CLOSED)
_NEVER_SEATED = (Cause.FULL, Cause.DENIED, Cause.UNANSWERED, Cause.NOBODY_TO_ASK)
_MAX_UNANSWERED = 64
_MAX_ADDRESSES = 8
_RECONNECT_PAUSE = 0.2  # Between two connections.


class Client:
    """Made by `join` or `Host.sit`. Iterate over it for events. Its properties are the latest."""

    def __init__(
        self,
        identity: Identity,
        archive: Path | None = None,
        on_waiting: Callable[[], None] | None = None,
    ) -> None:
        self.link = Link(LinkState.CONNECTED)
        self._identity = identity
        self._addresses: list[Address] = []
        self._find: AddressLookup | None = None
        self._updated_at = 0.0
        self._warned_of_rule = False
        self._archive = ArchiveWriter(archive) if archive else None
        self._on_waiting = on_waiting
        self._protocol = ClientProtocol()
        self._events = EventQueue()
        self._channel: Channel | None = None
        self._seated = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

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
        ticket: str | None = None,
        tokens: Path | None = None,
        archive: Path | None = None,
        find: AddressLookup | None = None,
        on_waiting: Callable[[], None] | None = None,
    ) -> Self:
        """Returns once I am at the table. Raises `JoinError`.

        `tokens` and `archive` are folders, for my way back after a restart and for finished
        games. `find` looks for the table if it moves. `on_waiting`: the owner is being asked.
        `unattended`: a program plays, and answers no knock.
        """

        async def attempt() -> Self:
            connection = await _reach(addresses, table_id, find)
            found, own_name = connection.greeting.id, clean_name(name)
            if tokens and not watch:
                token = take_token(tokens, found, own_name)
            else:
                token = new_token(tokens, found, own_name)
            identity = Identity(own_name, token, watch, unattended, ticket, password)
            client = cls(identity, archive, on_waiting)
            client._addresses, client._find = list(addresses), find
            return await client._enter(connection)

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
        identity = Identity(name, new_token(None, greeting.id, name), ticket=ticket)
        return await cls(identity)._enter(Connection(channel, greeting, None))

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
        return max(0.0, latest.seconds_left - (time.monotonic() - self._updated_at))

    @property
    def in_flight(self) -> bool:
        """True from a request until its answer has been taken from the events."""
        return self._events.pending_answers > 0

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
        elif self.table.old_host and _is_new_to_old_host(request):
            self._events.put(Received(RequestRefused(request, Denial.OLD_HOST), (request,)))
        else:
            ask = self._protocol.ask(request)
            if self._channel and self._protocol.seated:
                self._channel.send(frame(ask))

    async def close(self) -> None:
        """Leaves the table. During a game my seat is kept for me, and a bot plays it."""
        assert self._task
        if self._channel and self._protocol.seated:
            self.send(Leave())
            await asyncio.wait([self._task], timeout=1.0)
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _enter(self, connection: Connection) -> Self:
        self._task = asyncio.create_task(self._run(connection))
        try:
            await self._seated.wait()
        except asyncio.CancelledError:
            self._task.cancel()
            raise
        if not self._protocol.latest:
            raise JoinError(self.link.cause or Cause.LOST, connection.greeting.version)
        return self

    async def _run(self, connection: Connection) -> None:
        cause = Cause.LEFT
        try:
            while True:
                cause = await self._run_connection(connection)
                if not (cause in _TEMPORARY and connection.address and self._protocol.latest):
                    break
                if self.link.cause in (None, Cause.ASKING_OWNER):
                    self._set_link(LinkState.RETRYING, cause)
                await asyncio.sleep(_RECONNECT_PAUSE)
                connection = await redial(self._addresses, self.table.id, self._find)
        except JoinError as error:
            cause = error.cause
        except asyncio.CancelledError:
            cause = Cause.LEFT
            raise
        finally:
            self._identity.token.release(forget=not self._keeps_seat(cause))
            self._set_link(LinkState.CLOSED, cause)
            self._seated.set()

    def _keeps_seat(self, cause: Cause) -> bool:
        if cause is Cause.LEFT and self._protocol.latest and self.link.state is LinkState.CONNECTED:
            return self.table.stage is Stage.PLAYING
        return not self._identity.watch and cause not in (*_SEAT_IS_GONE, *_NEVER_SEATED)

    async def _run_connection(self, connection: Connection) -> Cause:
        channel, address = connection.channel, connection.address
        self._channel = channel
        if address:
            self._addresses = list(dict.fromkeys([address, *self._addresses]))[:_MAX_ADDRESSES]
        try:
            hello = await self._identity.hello(connection.greeting)
            messages = run_connection(channel, hello, self._protocol, heartbeats=bool(address))
            async with contextlib.aclosing(messages):
                while not isinstance(message := await anext(messages), Bye):
                    if isinstance(message, Received):
                        await self._publish(message)
                    elif self._protocol.latest:
                        self._set_link(LinkState.RETRYING, Cause.ASKING_OWNER)
                    elif self._on_waiting:
                        self._on_waiting()
            return message.cause
        except BadMessage:
            return Cause.BAD_HOST
        except OSError:
            return Cause.LOST
        finally:
            channel.abort()
            self._channel = None

    async def _publish(self, received: Received) -> None:
        event = received.event
        if isinstance(event, Update):
            self._note_update(event, received.answered)
        self._events.put(received)
        finished = event.finished if isinstance(event, Update | MissedGame) else None
        if finished and self._archive and not self._archive.keep(finished):
            self._events.put(Received(Notice(NoticeKind.KEEP_FAILED)))
        if self._protocol.has_unknown_rule and not self._warned_of_rule:
            self._warned_of_rule = True
            self._events.put(Received(Notice(NoticeKind.UNKNOWN_RULE)))
        await self._events.wait_for_space()

    def _note_update(self, update: Update, answered: Sequence[Request]) -> None:
        if self.link.state is LinkState.RETRYING:
            self._set_link(LinkState.CONNECTED)
        for request in answered:
            if isinstance(request, Rename):
                self._identity.name = request.name
        self._identity.note(update.table, self._addresses)
        self._updated_at = time.monotonic()
        self._seated.set()

    def _set_link(self, state: LinkState, cause: Cause | None = None) -> None:
        self.link = Link(state, cause)
        closed = state is LinkState.CLOSED
        self._events.put(
            Received(self.link, tuple(self._protocol.unanswered.values()) if closed else ()),
            last=closed,
        )


async def _reach(
    addresses: Sequence[Address], table_id: str | None, find: AddressLookup | None
) -> Connection:
    """Dials a table, and looks for it elsewhere if it is not at these addresses."""
    try:
        return await dial(addresses, table_id)
    except JoinError as error:
        if error.cause in MISMATCHES or not (table_id and find):
            raise
        return await dial(await find(table_id), table_id)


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


def _is_new_to_old_host(request: Request) -> bool:
    """Whether a host of the first release would not know the request, or overlook a part of it."""
    if isinstance(request, SetRules):
        return request.rules is not None and request.rules.teams is not Teams.PAIRS
    if isinstance(request, Rematch):
        return request.seating is not Reseat.KEEP
    return isinstance(request, SwapSeats | DrawTeams | TakeSeat | StandUp | Rename | SetClock)
