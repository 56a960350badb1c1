"""A running table: its connections, its clock and its bots."""

import asyncio
import itertools
import time

from dog_net.host.bot_runner import BotRunner, Chooser
from dog_net.host.handshake import Handshake, HandshakeError
from dog_net.host.outbox import Outbox
from dog_net.host.persistence import GameStore
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Stage
from dog_net.protocol.framing import BadMessage, frame, read_from_guest
from dog_net.protocol.messages import Bye, Ping, RequestFrame
from dog_net.protocol.rate_limit import RateLimit
from dog_net.protocol.requests import Act
from dog_net.storage.files import Saved
from dog_net.table import Origin, Outcome, Table
from dog_net.transport.channel import Channel

_TICK = 0.5
_PING = frame(Ping())


class Server:
    def __init__(self, table: Table, gate: Handshake, keeper: GameStore, choose: Chooser) -> None:
        self._table = table
        self._gate = gate
        self._keeper = keeper
        self._post = Outbox(keeper)
        self._kennel = BotRunner(table, self._post, choose)
        self._peers = itertools.count(1)
        self._calls: dict[asyncio.Task[None], Channel] = {}
        self._chores: list[asyncio.Task[None]] = []
        self._closing = False

    def start(self) -> None:
        self._pass_on(self._table.tick(time.monotonic()))
        self._chores = [asyncio.create_task(job) for job in (self._tick(), self._kennel.run())]

    def answer(self, channel: Channel, address: str) -> None:
        if self._closing:
            channel.abort()
            return
        self._gate.enter(channel, address)
        call = asyncio.create_task(self._serve(channel, address))
        self._calls[call] = channel
        call.add_done_callback(self._calls.pop)

    async def close(self, abandon: bool) -> Cause:
        self._closing = True
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self._post.delivered()
        await asyncio.to_thread(self._keeper.close, abandon)
        cause = Cause.CLOSED
        if self._table.stage is Stage.PLAYING:
            cause = Cause.ABANDONED if self._keeper.saved is Saved.NOT else Cause.SAVED
        self._post.send(self._table.close(cause))
        await self._post.delivered()
        seated = set(self._post.channels.values())
        for call, channel in self._calls.items():
            if channel not in seated:
                channel.abort()
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)
        return cause

    def _pass_on(self, outcome: Outcome) -> None:
        self._post.send(outcome)
        self._kennel.stir()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self._pass_on(self._table.tick(time.monotonic()))

    async def _serve(self, channel: Channel, address: str) -> None:
        peer = next(self._peers)
        try:
            hello, credentials = await self._gate.greet(channel, address)
            if self._closing:
                return
            self._post.channels[peer] = channel
            self._pass_on(self._table.arrive(peer, hello, credentials, time.monotonic()))
            if self._table.has(peer):
                self._gate.forget(channel)
            # A link within this process cannot die, though the process may be stopped for hours.
            within = credentials.way in (Origin.HOST, Origin.OBSERVER)
            await self._listen(peer, channel, None if within else limits.GUEST_SILENCE)
        except HandshakeError as refusal:
            channel.send(frame(Bye(refusal.cause)))
        except BadMessage:
            channel.send(frame(Bye(Cause.BAD_GUEST)))
        except OSError:
            channel.abort()
        finally:
            if self._post.channels.pop(peer, None) and not self._closing:
                self._pass_on(self._table.drop(peer, time.monotonic()))
            await channel.close()
            self._gate.forget(channel)

    async def _listen(self, peer: int, channel: Channel, patience: float | None) -> None:
        allowance = RateLimit(limits.FRAME_BURST, limits.FRAME_RATE)
        while True:
            message = read_from_guest(await channel.receive(patience))
            now, moved = time.monotonic(), False
            if isinstance(message, Ping):
                channel.send(_PING)
            elif isinstance(message, RequestFrame) and not self._closing:
                outcome = self._table.ask(peer, message, now)
                moved = isinstance(message.request, Act) and bool(outcome.lines)
                self._pass_on(outcome)
                await self._post.delivered()
            # Moves come as fast as the game allows. A flood of anything else is read slowly.
            if not moved:
                allowance.spend(now)
                await asyncio.sleep(allowance.wait(now))
