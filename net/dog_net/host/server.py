"""Serves a table's connections, and drives its clock and its bots."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from dog_net.host.bot_runner import BotRunner, Chooser
from dog_net.host.clock import TICK, AwakeClock
from dog_net.host.handshake import Handshake, HandshakeError
from dog_net.host.listener import Opening
from dog_net.host.outbox import Outbox
from dog_net.host.persistence import GameStore
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause, Stage
from dog_net.protocol.connect import JoinError, dial
from dog_net.protocol.framing import BadMessage, frame, read_from_guest
from dog_net.protocol.messages import Bye, HostingOffer, NowHosting, Ping, RequestFrame, Venue
from dog_net.protocol.rate_limit import RateLimit
from dog_net.protocol.requests import Act
from dog_net.storage.files import Saved
from dog_net.table import Table, TableOutput, succession
from dog_net.table.save_format import SaveRecord

_PING = frame(Ping())


class Server:
    def __init__(
        self, table: Table, handshake: Handshake, store: GameStore, choose: Chooser
    ) -> None:
        self._table = table
        self._handshake = handshake
        self._store = store
        self._outbox = Outbox(store)
        self._clock = AwakeClock()
        self._bots = BotRunner(table, self._outbox, self._clock, choose)
        self._peers = itertools.count(1)
        self._connections: dict[int, asyncio.Task[None]] = {}
        self._pending: dict[int, str] = {}  # The addresses of those who are not in yet.
        self._tasks: list[asyncio.Task[None]] = []
        self._stopped = False
        self._heirs_word: asyncio.Queue[NowHosting | None] = asyncio.Queue()
        self.has_heir = asyncio.Event()  # The table then stands still until it is closed.
        self.handed_to: Venue | None = None

    async def start(self) -> None:
        """Returns once the table, and with it the host's key, is on disk."""
        await self.save()
        self._tasks = [asyncio.create_task(job) for job in (self._tick(), self._bots.run())]

    async def save(self, *records: SaveRecord) -> None:
        if not self._stopped:
            self._publish(TableOutput([*records], []))
            self._publish(self._table.tick(self._clock.now()))
            await self._outbox.delivered()

    def accept(self, opening: Opening, address: str) -> None:
        """Over the limit, drops the oldest of the busiest address, so nobody is locked out."""
        peer = next(self._peers)
        self._pending[peer] = address
        self._connections[peer] = task = asyncio.create_task(self._serve(peer, opening, address))
        task.add_done_callback(lambda _: self._forget(peer, opening))
        if len(self._pending) > limits.PENDING_CONNECTIONS:
            [(busiest, _)] = Counter(self._pending.values()).most_common(1)
            oldest = next(other for other, source in self._pending.items() if source == busiest)
            del self._pending[oldest]
            self._connections[oldest].cancel()

    async def close(self, *, abandon: bool, to_guests: bool) -> Cause:
        """Returns what the guests were told."""
        self._stop()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._outbox.delivered()
        is_saved_there = await self._hand_on()
        playing = self._table.stage is Stage.PLAYING
        keep = playing and not (abandon or is_saved_there)
        await asyncio.to_thread(self._store.close, keep=keep)
        cause = self._farewell(abandon, to_guests or self.has_heir.is_set())
        self._outbox.send(self._table.close(cause, self.handed_to))
        await self._outbox.delivered()
        for task in self._connections.values():
            task.cancel()
        await asyncio.gather(*self._connections.values(), return_exceptions=True)
        return cause

    def _farewell(self, abandon: bool, to_guests: bool) -> Cause:
        if self.handed_to:
            return Cause.MOVED
        if self._table.stage is not Stage.PLAYING:
            return Cause.HOST_LEFT if to_guests and self._table.has_successors else Cause.CLOSED
        if abandon:
            return Cause.ABANDONED
        if self._store.saved is Saved.NOT:
            return Cause.HOST_LEFT if self._table.has_successors else Cause.ABANDONED
        return Cause.SAVED if self._store.saved is Saved.WHOLLY else Cause.SAVED_PARTLY

    async def _hand_on(self) -> bool:
        """Gives the save to the heir, if there is one. Returns whether the game is safe there.

        Without the heir's word the table does not go on here either, since it may be running there.
        """
        peer, venue = self._table.heir or (None, None)
        if not (venue and peer and peer in self._outbox.channels):
            return False
        parts = succession.save_parts(self._store.records, self._store.hosted)
        self._outbox.send(TableOutput([], [(peer, part) for part in parts]))
        with suppress(TimeoutError, JoinError):
            if word := await asyncio.wait_for(self._heirs_word.get(), limits.HEIR_WAIT):
                self.handed_to = replace(venue, port=word.port, ssh=word.ssh)
                # Behind a firewall, the others could not go on with it.
                (await dial([Address(venue.host, word.port)])).channel.abort()
                return word.saved
        return False

    def _publish(self, outcome: TableOutput) -> None:
        self._outbox.send(outcome)
        self._bots.wake()
        if self._table.heir:
            self._stop()
            self.has_heir.set()

    def _stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            self._publish(self._table.tick(self._clock.now()))

    def _forget(self, peer: int, opening: Opening) -> None:
        opening.close()  # In case its task was cancelled before it began.
        del self._connections[peer]
        self._pending.pop(peer, None)

    async def _serve(self, peer: int, opening: Opening, address: str) -> None:
        try:
            channel = await opening
        except OSError:
            return
        try:
            await self._converse(peer, channel, address)
        except HandshakeError as refusal:
            channel.send(frame(Bye(refusal.cause)))
        except BadMessage:
            channel.send(frame(Bye(Cause.BAD_GUEST)))
        except OSError:
            channel.abort()
        except asyncio.CancelledError:
            if not (self._stopped and peer in self._outbox.channels):  # It has had no `Bye`.
                channel.abort()
            raise
        finally:
            if self._is_heir(peer):
                self._heirs_word.put_nowait(None)
            if self._outbox.channels.pop(peer, None) and not self._stopped:
                self._publish(self._table.drop(peer, self._clock.now()))
            await channel.close()

    async def _converse(self, peer: int, channel: Channel, address: str) -> None:
        hello, source = await self._handshake.greet(channel, address)
        if self._stopped:
            raise HandshakeError(Cause.BUSY)
        self._outbox.channels[peer] = channel
        self._publish(self._table.arrive(peer, hello, source, self._clock.now()))
        if self._table.has(peer):
            self._pending.pop(peer, None)
        # A link within this process cannot die, though the process may be stopped for hours.
        timeout = None if source.credentials.origin.in_process else limits.GUEST_SILENCE
        rate_limit = RateLimit(limits.FRAME_BURST, limits.FRAME_RATE)
        has_offered = False
        while True:
            message = read_from_guest(await channel.receive(timeout))
            now, moved = self._clock.now(), False
            if isinstance(message, Ping):
                channel.send(_PING)
            elif isinstance(message, NowHosting) and self._is_heir(peer):
                self._heirs_word.put_nowait(message)
            elif isinstance(message, RequestFrame) and not self._stopped:
                outcome = self._table.ask(peer, message, now)
                moved = isinstance(message.request, Act) and bool(outcome.records)
                self._publish(outcome)
                await self._outbox.delivered()
            elif isinstance(message, HostingOffer) and not self._stopped:
                if has_offered:
                    raise BadMessage("one offer a connection")
                has_offered = True
                self._publish(self._table.offer(peer, message, now))
                await self._outbox.delivered()
            # Moves come as fast as the game allows. A flood of anything else is read slowly.
            if not moved:
                rate_limit.spend(now)
                await asyncio.sleep(rate_limit.wait(now))

    def _is_heir(self, peer: int) -> bool:
        heir = self._table.heir
        return heir is not None and heir[0] == peer
