"""Keeps a client connected: to the same host after a break, or to the guest who carries on."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from dog_net.client.connection import run_connection
from dog_net.client.event_queue import EventQueue
from dog_net.client.events import Link, LinkState, MissedGame, Update
from dog_net.client.identity import Identity
from dog_net.client.protocol import ClientProtocol, Received
from dog_net.client.takeover_standby import Standby, Takeover, as_reached_from_here
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause, NoticeKind, Stage
from dog_net.protocol.connect import AddressLookup, Connection, JoinError, redial
from dog_net.protocol.framing import BadMessage, frame
from dog_net.protocol.messages import Bye, GuestMessage, Notice, Succession, Successor
from dog_net.protocol.requests import Rename
from dog_net.protocol.table_state import TableState
from dog_net.protocol.tokens import KnownHost
from dog_net.storage.finished_games import ArchiveWriter

_HOST_HAS_QUIT = (Cause.SAVED, Cause.SAVED_PARTLY, Cause.HOST_LEFT)
_TEMPORARY = (Cause.LOST, Cause.BUSY, Cause.MOVED, *_HOST_HAS_QUIT)
_SEAT_IS_GONE = (Cause.REMOVED, Cause.REPLACED, Cause.ABANDONED, Cause.CLOSED, Cause.MOVED)
_NEVER_SEATED = (Cause.FULL, Cause.DENIED, Cause.UNANSWERED, Cause.NOBODY_TO_ASK)
_MAX_ADDRESSES = 8
_RECONNECT_PAUSE = 0.2  # Between two connections.


class Reconnector:
    task: asyncio.Task[None]

    def __init__(
        self,
        identity: Identity,
        addresses: Sequence[Address] = (),
        find: AddressLookup | None = None,
        archive: Path | None = None,
        on_waiting: Callable[[], None] | None = None,
        *,
        may_host: bool = False,
    ) -> None:
        self.identity = identity
        self.protocol = ClientProtocol()
        self.events = EventQueue()
        self.state = Link(LinkState.CONNECTED)
        self.updated_at = 0.0
        self._addresses = list(addresses)
        self._find = find
        self._archive = ArchiveWriter(archive) if archive else None
        self._on_waiting = on_waiting
        self._standby = Standby() if may_host else None
        self._channel: Channel | None = None
        self._entered = asyncio.Event()
        self._stop_cause = Cause.LEFT
        # As of the latest report. An in-process or unencrypted host has no key.
        self._host: Successor | None = None
        self._successors: list[Successor] = []
        self._noted: tuple[Connection, TableState, Succession] | None = None
        self._host_has_quit = False
        self._offering: asyncio.Task[None] | None = None
        self._reminder: asyncio.TimerHandle | None = None

    async def start(self, connection: Connection) -> None:
        """Returns after the first report. Raises `JoinError`."""
        self.task = asyncio.create_task(self._run(connection))
        try:
            await self._entered.wait()
        except asyncio.CancelledError:
            self.task.cancel()
            raise
        if not self.protocol.latest:
            raise JoinError(self.state.cause or Cause.LOST, connection.greeting.version)

    async def stop(self, cause: Cause) -> None:
        self._stop_cause = cause
        self.task.cancel()
        await asyncio.wait([self.task])

    def send(self, message: GuestMessage) -> None:
        if self._channel and self.protocol.seated:
            self._channel.send(frame(message))

    @property
    def may_take_over(self) -> bool:
        waiting = (
            self.state.state is LinkState.RETRYING and self.state.cause is not Cause.ASKING_OWNER
        )
        ready = self._standby and self._standby.certificate and self.protocol.succession.records
        return bool(waiting and ready and not self.identity.watch)

    def prepare_takeover(self) -> Takeover:
        standby = self._standby
        if not (self.may_take_over and standby and standby.certificate and self._host):
            raise JoinError(Cause.BUSY)  # The host has come back meanwhile.
        try:
            copy = self.protocol.table_copy(host_has_left=self._host_has_quit)
        except BadMessage as error:
            raise JoinError(Cause.BAD_HOST) from error
        offers = {successor.key: successor for successor in self._successors}
        seats = tuple(
            replace(saved, offer=offers.get(saved.offer.key)) if saved and saved.offer else saved
            for saved in copy.handover.seated.seats
        )
        handover = copy.handover._replace(seated=replace(copy.handover.seated, seats=seats))
        offers.pop(standby.certificate.key, None)
        standby.release_port()
        return Takeover(
            copy._replace(handover=handover),
            standby.certificate,
            standby.port,
        )

    async def _run(self, connection: Connection) -> None:
        cause = Cause.LEFT
        try:
            while True:
                cause = await self._run_connection(connection)
                if not (cause in _TEMPORARY and connection.address and self.protocol.latest):
                    break
                self._begin_waiting(cause)
                await asyncio.sleep(_RECONNECT_PAUSE)
                table_id = connection.greeting.id
                connection = await redial(self._places(), table_id, self._find, self._check)
        except JoinError as error:
            cause = error.cause
        except asyncio.CancelledError:
            cause = self._stop_cause
            raise
        finally:
            self.identity.token.release(forget=not self._keeps_seat(cause))
            if self._standby:
                self._standby.release_port()
            self._set_state(LinkState.CLOSED, cause)
            self._entered.set()

    def _places(self) -> list[Address]:
        successors = (Address(each.host, each.port) for each in self._successors)
        return list(dict.fromkeys([*self._addresses, *successors]))

    def _check(self, connection: Connection) -> None:
        """Whoever answers in the table's place is told nothing, and the search goes on."""
        try:
            self.identity.token_for(connection.greeting, connection.key)
        except JoinError as error:
            if error.cause is not Cause.MOVED and not self._is_warned:
                self._set_state(LinkState.RETRYING, error.cause)
            raise

    @property
    def _is_warned(self) -> bool:
        return self.state.cause is Cause.KEY_CHANGED

    def _begin_waiting(self, cause: Cause) -> None:
        if self.state.cause in (None, Cause.ASKING_OWNER):
            self._host_has_quit = cause in _HOST_HAS_QUIT
            self._set_state(LinkState.RETRYING, cause)
            delay = 0 if self._host_has_quit else limits.OFFER_TAKEOVER_AFTER
            self._reminder = asyncio.get_running_loop().call_later(delay, self._offer_takeover)

    def _offer_takeover(self) -> None:
        if self.may_take_over:
            self.events.put(Received(Notice(NoticeKind.MAY_TAKE_OVER)))

    def _keeps_seat(self, cause: Cause) -> bool:
        latest = self.protocol.latest
        if cause is Cause.LEFT and latest and self.state.state is LinkState.CONNECTED:
            return latest.table.stage is Stage.PLAYING and not self.identity.watch
        if cause is Cause.MOVED and not latest:
            return True
        return not self.identity.watch and cause not in (*_SEAT_IS_GONE, *_NEVER_SEATED)

    async def _run_connection(self, connection: Connection) -> Cause:
        channel, greeting, address, key = connection
        self._channel = channel
        try:
            self.identity.token_for(greeting, key)  # Before the password is put to any use.
            hello = self.identity.hello(greeting, key, await self.identity.proof(greeting, key))
            if self._host and key != self._host.key:
                for refusal in self.protocol.change_host():
                    self.events.put(refusal)
            messages = run_connection(channel, hello, self.protocol, heartbeats=bool(address))
            async with contextlib.aclosing(messages):
                while not isinstance(message := await anext(messages), Bye):
                    if isinstance(message, Received):
                        await self._publish(message, connection, hello.token)
                    elif self.protocol.latest:
                        self._set_state(LinkState.RETRYING, Cause.ASKING_OWNER)
                    elif self._on_waiting:
                        self._on_waiting()
            if message.to and key and address:
                for successor in as_reached_from_here([message.to], address):
                    self.identity.sent_on_to = successor.key
                    self._successors.insert(0, successor)
            return message.cause
        except BadMessage:
            return Cause.BAD_HOST
        except OSError:
            return Cause.LOST
        finally:
            if self._offering:
                self._offering.cancel()
            channel.abort()
            self._channel = self._offering = None

    async def _publish(self, received: Received, connection: Connection, token: str) -> None:
        event, notices = received.event, self.protocol.take_notices()
        if isinstance(event, Update):
            for request in received.answered:
                if isinstance(request, Rename):
                    self.identity.name, self._noted = request.name, None
            self._note_update(event, connection, token)
        finished = event.finished if isinstance(event, Update | MissedGame) else None
        if finished and self._archive and not self._archive.keep(finished):
            notices.append(Notice(NoticeKind.KEEP_FAILED))
        self.events.put(received)
        for notice in notices:
            self.events.put(Received(notice))
        await self.events.wait_for_space()

    def _note_update(self, update: Update, connection: Connection, token: str) -> None:
        if self.state.state is LinkState.RETRYING:
            self._set_state(LinkState.CONNECTED)
        state = (connection, update.table, self.protocol.succession)
        if state != self._noted:  # Most moves change none of these.
            self._noted = state
            self._note_table(update.table, connection, token)
        self.updated_at = time.monotonic()
        self._entered.set()

    def _note_table(self, table: TableState, connection: Connection, token: str) -> None:
        _, greeting, address, key = connection
        known_host = None
        if address:
            self._addresses = list(dict.fromkeys([address, *self._addresses]))[:_MAX_ADDRESSES]
        if address and key:
            vouched = self.protocol.succession.successors
            known_host = KnownHost(key, token, tuple(successor.key for successor in vouched))
            self._host = Successor(key, *address)
            self._successors = as_reached_from_here(vouched, address)
            if self._standby and not self._offering and table.me is not None:
                self._offering = asyncio.create_task(self._send_offer(self._standby))
        self.identity.note(table, known_host, greeting.lineage, self._places())

    async def _send_offer(self, standby: Standby) -> None:
        with contextlib.suppress(OSError):  # Without a port I am simply no successor.
            self.send(await standby.offer(self.identity.token))

    def _set_state(self, state: LinkState, cause: Cause | None = None) -> None:
        self.state = Link(state, cause)
        if self._reminder and state is not LinkState.RETRYING:
            self._reminder.cancel()
        closed = state is LinkState.CLOSED
        unanswered = tuple(self.protocol.unanswered.values()) if closed else ()
        self.events.put(Received(self.state, unanswered), last=closed)
