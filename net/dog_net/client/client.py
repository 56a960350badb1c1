"""A person's link to a table. It keeps itself alive, comes back by itself, and loses no request."""

import asyncio
import contextlib
import functools
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Self

from dog_engine.actions import Action
from dog_engine.notation import action_text
from dog_engine.view import SeatView
from dog_net.client.connection import run_connection
from dog_net.client.event_queue import EventQueue
from dog_net.client.events import ClientEvent, Link, LinkState, RequestRefused, Update
from dog_net.client.identity import Identity
from dog_net.client.protocol import ClientProtocol, Received
from dog_net.client.seat_tokens import take_token
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.protocol.framing import BadMessage, frame
from dog_net.protocol.messages import Bye, Greeting, Notice
from dog_net.protocol.requests import Act, Leave, Remove, Request, Say
from dog_net.protocol.sanitize import clean, clean_name
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import ArchiveWriter
from dog_net.transport.addresses import Address
from dog_net.transport.channel import Channel
from dog_net.transport.connect import (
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
_RECONNECT_PAUSE = 0.2  # Between two connections.


class Client:
    """Made by `join` or `Host.sit`. Iterate over it for events. Its properties are the latest."""

    def __init__(
        self,
        identity: Identity,
        redial: Callable[[], Awaitable[Connection]] | None = None,
        archive: Path | None = None,
        on_waiting: Callable[[], None] | None = None,
    ) -> None:
        self.link = Link(LinkState.CONNECTED)
        self._identity = identity
        self._redial = redial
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
            channel, greeting, _ = await dial(addresses, table_id)
            identity = Identity(clean_name(name), watch=watch, ticket=ticket, password=password)
            identity.unattended = unattended
            if tokens and not watch:
                identity.token = take_token(tokens, greeting.id, identity.name)
            again = functools.partial(redial, addresses, greeting.id, find)
            return await cls(identity, again, archive, on_waiting)._enter(channel, greeting)

        try:
            return await attempt()
        except JoinError as error:
            if error.cause is not Cause.REPLACED:
                raise
        return await attempt()  # My stored token was out of date, and is forgotten now.

    @classmethod
    async def in_process(cls, channel: Channel, name: str, ticket: str) -> Self:
        """Joins a host in this process."""
        identity = Identity(clean_name(name), ticket=ticket)
        return await cls(identity)._enter(channel, await read_greeting(channel))

    @property
    def table(self) -> TableState:
        assert self._protocol.latest
        return self._protocol.latest.table

    @property
    def view(self) -> SeatView | None:
        assert self._protocol.latest
        return self._protocol.latest.view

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
        if isinstance(request, Say):
            request = Say(clean(request.text, limits.CHAT_LENGTH))
        elif isinstance(request, Remove):
            request = Remove(clean_name(request.name))
        self._events.pending_answers += 1
        if len(self._protocol.unanswered) >= _MAX_UNANSWERED:
            self._events.put(Received(RequestRefused(request, Denial.TOO_FAST), 1))
            return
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

    async def _enter(self, channel: Channel, greeting: Greeting) -> Self:
        self._task = asyncio.create_task(self._run(channel, greeting))
        try:
            await self._seated.wait()
        except asyncio.CancelledError:
            self._task.cancel()
            raise
        if not self._protocol.latest:
            raise JoinError(self.link.cause or Cause.LOST, greeting.version)
        return self

    async def _run(self, channel: Channel, greeting: Greeting) -> None:
        cause = Cause.LEFT
        try:
            while True:
                cause = await self._run_connection(channel, greeting)
                if not (cause in _TEMPORARY and self._redial and self._protocol.latest):
                    break
                if self.link.state is LinkState.CONNECTED:
                    self._set_link(LinkState.RETRYING, cause)
                await asyncio.sleep(_RECONNECT_PAUSE)
                channel, greeting, _ = await self._redial()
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
        return cause not in (*_SEAT_IS_GONE, *_NEVER_SEATED)

    async def _run_connection(self, channel: Channel, greeting: Greeting) -> Cause:
        self._channel = channel
        try:
            hello = await self._identity.hello(greeting)
            messages = run_connection(channel, hello, self._protocol, heartbeats=bool(self._redial))
            async with contextlib.aclosing(messages):
                while not isinstance(message := await anext(messages), Bye):
                    if isinstance(message, Received):
                        await self._publish(message)
                    elif self._on_waiting and not self._protocol.latest:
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
        if self.link.state is LinkState.RETRYING:
            self._set_link(LinkState.CONNECTED)
        finished = received.event.finished if isinstance(received.event, Update) else None
        failed = finished and self._archive and not self._archive.keep(finished)
        self._events.put(received)
        if failed:
            self._events.put(Received(Notice(NoticeKind.SAVE_FAILED)))
        self._seated.set()
        await self._events.wait_for_space()

    def _set_link(self, state: LinkState, cause: Cause | None = None) -> None:
        self.link = Link(state, cause)
        closed = state is LinkState.CLOSED
        self._events.put(
            Received(self.link, len(self._protocol.unanswered) if closed else 0), last=closed
        )
