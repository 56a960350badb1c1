"""Keeps a client connected to its table, and comes back after every break. It follows nobody."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from dog_net.client.events import EventQueue, Link, LinkState, MissedGame, Received, Update
from dog_net.client.identity import Identity
from dog_net.client.protocol import ClientProtocol, checked_venue
from dog_net.client.standby import Lookout, Standby, as_reached_from_here
from dog_net.protocol import limits
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.codes import HOST_HAS_QUIT, Cause, NoticeKind, SeatKind, Stage
from dog_net.protocol.connect import AddressLookup, Connection, JoinError, dial, redial
from dog_net.protocol.framing import BadMessage, frame, read_from_host
from dog_net.protocol.messages import Bye, GuestMessage, Notice, Ping, Unlocking, Venue, Waiting
from dog_net.protocol.requests import Rename
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import ArchiveWriter

_TEMPORARY = (Cause.LOST, Cause.BUSY, *HOST_HAS_QUIT)
_SEAT_IS_GONE = (Cause.REMOVED, Cause.REPLACED, Cause.ABANDONED, Cause.CLOSED, Cause.MOVED)
_NEVER_SEATED = (
    Cause.FULL,
    Cause.DENIED,
    Cause.UNANSWERED,
    Cause.NOBODY_TO_ASK,
    Cause.PASSWORD_NEEDED,
)
_MAX_ADDRESSES = 8
_RECONNECT_PAUSE = 0.2  # Between two connections.


class TableLink:
    task: asyncio.Task[None]

    def __init__(
        self,
        identity: Identity,
        connection: Connection,
        addresses: Sequence[Address] = (),
        find: AddressLookup | None = None,
        archive: Path | None = None,
        on_waiting: Callable[[], None] | None = None,
        *,
        may_host: bool = False,
        looks_out: bool = False,
    ) -> None:
        self.identity = identity
        self.connection = connection  # The latest.
        self.protocol = ClientProtocol()
        self.events = EventQueue()
        self.state = Link(LinkState.CONNECTED)
        self.updated_at = 0.0
        self.standby = Standby() if may_host else None
        self.lookout = Lookout(self.protocol, lambda other: self.events.put(Received(other)))
        self.host_has_quit = False
        self.handed_to: Venue | None = None
        self.is_heir = asyncio.Event()
        # An heir does not go back to the old table: moves made there would not be in its save.
        self._may_return = asyncio.Event()
        self._may_return.set()
        self._is_moving = False
        self._looks_out = looks_out
        self._addresses = list(addresses)
        self._find = find
        self._archive = ArchiveWriter(archive) if archive else None
        self._on_waiting = on_waiting
        self._entered = asyncio.Event()
        self._is_here = asyncio.Event()
        self._is_here.set()
        self._noted: TableState | None = None
        self._jobs: dict[str, asyncio.Task[None]] = {}  # That end with the connection.
        self._reminder: asyncio.TimerHandle | None = None

    async def start(self) -> None:
        """Returns after the first report. Raises `JoinError`."""
        self.task = asyncio.create_task(self._run())
        try:
            await self._entered.wait()
        except asyncio.CancelledError:
            self.task.cancel()
            raise
        if not self.protocol.latest:
            raise JoinError(self.state.cause or Cause.LOST, self.connection.greeting.version)

    async def stop(self) -> None:
        self.task.cancel()
        await asyncio.wait([self.task])

    def step_away(self) -> None:
        self._is_here.clear()
        self.connection.channel.abort()

    def come_back(self, ticket: str | None) -> None:
        self.identity.ticket = ticket
        self._is_here.set()

    def send(self, message: GuestMessage) -> None:
        if self.protocol.seated:
            self.connection.channel.send(frame(message))

    def mark_as_moving(self) -> None:
        self._is_moving = True
        self._may_return.set()

    def renounce(self) -> None:
        self.protocol.handed_save = []
        self.is_heir.clear()
        self._may_return.set()

    @property
    def may_take_over(self) -> bool:
        waiting = (
            self.state.state is LinkState.RETRYING and self.state.cause is not Cause.ASKING_OWNER
        )
        ready = self.standby and self.standby.certificate and self.protocol.succession.records
        return bool(waiting and ready and not self.identity.watch)

    def from_here(self, venues: Sequence[Venue]) -> list[Venue]:
        address = self.connection.address
        return as_reached_from_here(venues, address.host if address else LOOPBACK)

    def _unaccounted_for(self) -> list[Venue]:
        """Where other tables could be. Somebody who sits here with me hosts none."""
        succession, latest = self.protocol.succession, self.protocol.latest
        seats = latest.table.seats if latest and self.protocol.seated else ()
        here = {seat.name for seat in seats if seat.kind is SeatKind.PERSON and not seat.away}
        mine = self.standby.certificate.key if self.standby and self.standby.certificate else None
        venues = self.from_here([*succession.successors, *succession.relatives])
        return [venue for venue in venues if venue.name not in here and venue.key != mine]

    async def _run(self) -> None:
        cause, table_id = Cause.LEFT, self.connection.greeting.id
        venues = self._unaccounted_for
        looking = asyncio.create_task(self.lookout.run(venues)) if self._looks_out else None
        try:
            while True:
                cause = await self._run_connection()
                if not (address := self.connection.address):
                    break
                if cause is Cause.PASSWORD_NEEDED and self.identity.fall_back_on_password():
                    with contextlib.suppress(JoinError):
                        self.connection = await dial([address], table_id, self._check)
                        continue
                    cause = Cause.LOST
                await self._may_return.wait()
                if self._is_moving or not (cause in _TEMPORARY and self.protocol.latest):
                    break
                self._begin_waiting(cause)
                await asyncio.sleep(_RECONNECT_PAUSE)
                await self._is_here.wait()
                self.connection = await redial(self._addresses, table_id, self._find, self._check)
                if not self._is_here.is_set():  # Gone again already.
                    self.connection.channel.abort()
        except JoinError as error:
            cause = error.cause
        except asyncio.CancelledError:
            cause = Cause.LEFT
            raise
        finally:
            self.identity.token.release(forget=not self._keeps_seat(cause))
            if looking:
                looking.cancel()
            if self.standby:
                self.standby.release_port()
            self._set_state(LinkState.CLOSED, Cause.MOVED if self._is_moving else cause)
            self._entered.set()

    def _check(self, connection: Connection) -> None:
        """Whoever answers in the table's place is told nothing, and the search goes on."""
        try:
            self.identity.check(connection)
        except JoinError as error:
            if self.state.cause is not error.cause:
                self._set_state(LinkState.RETRYING, error.cause)
            raise

    def _begin_waiting(self, cause: Cause) -> None:
        if self.state.cause in (None, Cause.ASKING_OWNER):
            self.host_has_quit = cause in HOST_HAS_QUIT
            self._set_state(LinkState.RETRYING, cause)
            delay = 0 if self.host_has_quit else limits.OFFER_TAKEOVER_AFTER
            self._reminder = asyncio.get_running_loop().call_later(delay, self._offer_takeover)

    def _offer_takeover(self) -> None:
        # Where somebody has carried the table on already, following is the thing to offer.
        if self.may_take_over and not self.lookout.found:
            self.events.put(Received(Notice(NoticeKind.MAY_TAKE_OVER)))

    def _keeps_seat(self, cause: Cause) -> bool:
        latest = self.protocol.latest
        if cause is Cause.LEFT and latest and self.state.state is LinkState.CONNECTED:
            return latest.table.stage is Stage.PLAYING and not self.identity.watch
        return not self.identity.watch and cause not in (*_SEAT_IS_GONE, *_NEVER_SEATED)

    async def _run_connection(self) -> Cause:
        channel, _, address, _ = self.connection
        try:
            channel.send(frame(await self.identity.hello(self.connection)))
            if address:
                self._jobs["pings"] = asyncio.create_task(self._send_pings())
            bye = await self._read_until_bye()
            if bye.cause is Cause.MOVED and bye.to and self.protocol.seated:
                self.handed_to = next(iter(self.from_here([checked_venue(bye.to)])), None)
            return bye.cause
        except JoinError as error:
            return error.cause
        except BadMessage:
            return Cause.BAD_HOST
        except OSError:
            return Cause.LOST
        finally:
            for job in self._jobs.values():
                job.cancel()
            self._jobs, self._noted = {}, None
            self.protocol.disconnected()
            channel.abort()

    async def _read_until_bye(self) -> Bye:
        (channel, _, address, _), protocol = self.connection, self.protocol
        chunks_from = 0
        while True:
            fields = await channel.receive(limits.HOST_SILENCE if address else None)
            if not protocol.has_chunks:
                chunks_from = channel.bytes_received
            elif channel.bytes_received - chunks_from > limits.CATCH_UP:
                raise BadMessage("the pieces never end")
            message = read_from_host(fields)
            if isinstance(message, Bye):
                return message
            if isinstance(message, Waiting):
                self._note_waiting()
            elif message and not isinstance(message, Ping | Unlocking):
                was_seated, received = protocol.seated, protocol.handle(message)
                if protocol.seated and not was_seated:
                    channel.send(b"".join(map(frame, protocol.unanswered_frames())))
                if protocol.handed_save and not self.is_heir.is_set():
                    self._may_return.clear()
                    self.is_heir.set()
                if received:
                    await self._publish(received)

    def _note_waiting(self) -> None:
        if self.protocol.latest:
            self._set_state(LinkState.RETRYING, Cause.ASKING_OWNER)
        elif self._on_waiting:
            self._on_waiting()

    async def _publish(self, received: Received) -> None:
        event = received.event
        if isinstance(event, Update):
            for request in received.answered:
                if isinstance(request, Rename):
                    self.identity.name, self._noted = request.name, None
            self._note_update(event.table)
        self.events.put(received)
        finished = event.finished if isinstance(event, Update | MissedGame) else None
        if finished and self._archive and not self._archive.keep(finished):
            self.events.put(Received(Notice(NoticeKind.KEEP_FAILED)))
        await self.events.wait_for_space()

    def _note_update(self, table: TableState) -> None:
        if self.state.state is LinkState.RETRYING:
            self._set_state(LinkState.CONNECTED)
        if table != self._noted:  # Most moves do not change it.
            self._noted = table
            if address := self.connection.address:
                self._addresses = list(dict.fromkeys([address, *self._addresses]))[:_MAX_ADDRESSES]
            if self.standby and table.me is not None and "offer" not in self._jobs:
                self._jobs["offer"] = asyncio.create_task(self._send_offer(self.standby))
            self.identity.note(table, self._addresses)
        self.updated_at = time.monotonic()
        self._entered.set()

    async def _send_pings(self) -> None:
        while True:
            await asyncio.sleep(limits.HEARTBEAT)
            self.connection.channel.send(frame(Ping()))

    async def _send_offer(self, standby: Standby) -> None:
        with contextlib.suppress(OSError):  # Without a port I am simply no successor.
            self.send(await standby.offer())

    def _set_state(self, state: LinkState, cause: Cause | None = None) -> None:
        self.state = Link(state, cause)
        if self._reminder and state is not LinkState.RETRYING:
            self._reminder.cancel()
        closed = state is LinkState.CLOSED
        unanswered = tuple(self.protocol.unanswered.values()) if closed else ()
        self.events.put(Received(self.state, unanswered), last=closed)
