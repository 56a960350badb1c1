"""Serves a table's connections, and drives its clock and its bots."""

import asyncio
import itertools
import time

from dog_net.host.bot_runner import BotRunner, Chooser
from dog_net.host.handshake import Handshake, HandshakeError
from dog_net.host.outbox import Outbox
from dog_net.host.persistence import GameStore
from dog_net.protocol import limits
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause, Stage
from dog_net.protocol.framing import BadMessage, frame, read_from_guest
from dog_net.protocol.messages import Bye, HostingOffer, Ping, RequestFrame, Successor
from dog_net.protocol.rate_limit import RateLimit
from dog_net.protocol.requests import Act
from dog_net.storage.files import Saved
from dog_net.table import Table, TableOutput

_TICK = 0.5
_PING = frame(Ping())


class Server:
    def __init__(
        self, table: Table, handshake: Handshake, store: GameStore, choose: Chooser
    ) -> None:
        self._table = table
        self._handshake = handshake
        self._store = store
        self._outbox = Outbox(store)
        self._bots = BotRunner(table, self._outbox, choose)
        self._peers = itertools.count(1)
        self._connections: dict[asyncio.Task[None], Channel] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._closing = False

    async def start(self) -> None:
        """Returns once the table, and with it the host's key, is on disk."""
        self.publish(self._table.tick(time.monotonic()))
        await self._outbox.delivered()
        self._tasks = [asyncio.create_task(job) for job in (self._tick(), self._bots.run())]

    def accept(self, channel: Channel, address: str) -> None:
        if self._closing:
            channel.abort()
            return
        self._handshake.add_pending(channel, address)
        task = asyncio.create_task(self._serve(channel, address))
        self._connections[task] = channel
        task.add_done_callback(self._connections.pop)

    async def close(self, wanted: Cause, to: Successor | None = None) -> Cause:
        """`wanted` is SAVED, ABANDONED, HOST_LEFT or MOVED. Returns what the guests were told."""
        self._closing = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._outbox.delivered()
        can_go_on = bool(self._table.offers(connected=True))
        if wanted is Cause.HOST_LEFT and not can_go_on:
            wanted = Cause.SAVED
        playing = self._table.stage is Stage.PLAYING
        await asyncio.to_thread(self._store.close, wanted if playing else Cause.CLOSED)
        cause = wanted
        if not playing and wanted in (Cause.SAVED, Cause.ABANDONED):
            cause = Cause.CLOSED
        elif wanted is Cause.SAVED and self._store.saved is Saved.PARTLY:
            cause = Cause.SAVED_PARTLY
        elif wanted is Cause.SAVED and self._store.saved is Saved.NOT:
            cause = Cause.HOST_LEFT if can_go_on else Cause.ABANDONED
        self._outbox.send(self._table.close(cause, to))
        await self._outbox.delivered()
        seated = set(self._outbox.channels.values())
        for task, channel in self._connections.items():
            if channel not in seated:
                channel.abort()
            task.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)
        return cause

    async def delivered(self) -> None:
        await self._outbox.delivered()

    def publish(self, outcome: TableOutput) -> None:
        """Saves and sends an outcome of the table."""
        self._outbox.send(outcome)
        self._bots.wake()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self.publish(self._table.tick(time.monotonic()))

    async def _serve(self, channel: Channel, address: str) -> None:
        peer = next(self._peers)
        try:
            hello, source = await self._handshake.greet(channel, address)
            if self._closing:
                return
            self._outbox.channels[peer] = channel
            self.publish(self._table.arrive(peer, hello, source, time.monotonic()))
            if self._table.has(peer):
                self._handshake.remove_pending(channel)
            # A link within this process cannot die, though the process may be stopped for hours.
            in_process = source.credentials.origin.in_process
            await self._read_requests(peer, channel, None if in_process else limits.GUEST_SILENCE)
        except HandshakeError as refusal:
            channel.send(frame(Bye(refusal.cause)))
        except BadMessage:
            channel.send(frame(Bye(Cause.BAD_GUEST)))
        except OSError:
            channel.abort()
        finally:
            if self._outbox.channels.pop(peer, None) and not self._closing:
                self.publish(self._table.drop(peer, time.monotonic()))
            await channel.close()
            self._handshake.remove_pending(channel)

    async def _read_requests(self, peer: int, channel: Channel, timeout: float | None) -> None:
        rate_limit = RateLimit(limits.FRAME_BURST, limits.FRAME_RATE)
        has_offered = False
        while True:
            message = read_from_guest(await channel.receive(timeout))
            now, moved = time.monotonic(), False
            if isinstance(message, Ping):
                channel.send(_PING)
            elif isinstance(message, RequestFrame) and not self._closing:
                outcome = self._table.ask(peer, message, now)
                moved = isinstance(message.request, Act) and bool(outcome.records)
                self.publish(outcome)
                await self._outbox.delivered()
            elif isinstance(message, HostingOffer) and not self._closing:
                if has_offered:
                    raise BadMessage("one offer a connection")
                has_offered = True
                self.publish(self._table.note(peer, message, now))
                await self._outbox.delivered()
            # Moves come as fast as the game allows. A flood of anything else is read slowly.
            if not moved:
                rate_limit.spend(now)
                await asyncio.sleep(rate_limit.wait(now))
