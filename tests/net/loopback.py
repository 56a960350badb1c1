"""Real hosts and clients on loopback, with nothing announced, all closed when a test ends."""

import asyncio
import contextlib

import msgpack
import pytest

from dog_engine.bots import Level
from dog_net.client import Client
from dog_net.client.events import Notice, Update
from dog_net.host import Host, ListenOptions, Setup
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.connect import JoinError, dial
from dog_net.protocol.tls import Certificate
from tests.net.memory_host import pup_move

PRIVATE = ListenOptions(0, LOOPBACK, announce=False)
TIMEOUT = 60
HELLO = {"type": "hello", "protocol": 2, "name": "Eve", "token": "e" * 32}


async def until(client, wanted):
    """The next event for which `wanted` holds, or that is of that type."""
    async with asyncio.timeout(TIMEOUT):
        async for event in client:
            if isinstance(event, wanted) if isinstance(wanted, type) else wanted(event):
                return event
    raise AssertionError(f"the link ended: {client.link}")


async def until_table(client, wanted):
    return await until(client, lambda event: isinstance(event, Update) and wanted(event.table))


def noticed(what):
    return lambda event: isinstance(event, Notice) and event.what is what


async def refusal_of(joining):
    with pytest.raises(JoinError) as caught:
        await joining
    return caught.value.cause


async def play(client, stop=lambda update: update.finished):
    """Plays my seat as a pup would, and returns the update at which it stopped."""
    while True:
        update = await until(client, Update)
        if stop(update):
            return update
        view = update.view
        if view and view is client.view and view.seat in view.waiting_for and not client.in_flight:
            client.act(pup_move(view))


def raw(fields):
    body = msgpack.packb(fields)
    return len(body).to_bytes(4, "big") + body


async def read_until_closed(channel):
    """Everything that comes before the other side says goodbye or hangs up."""
    received = []
    with contextlib.suppress(ConnectionError):
        while not received or received[-1]["type"] != "bye":
            received.append(await channel.receive(TIMEOUT))
    return received


class Loopback:
    def __init__(self, folder):
        self.saves, self.archive, self.tokens = folder / "saves", folder / "games", folder / "keys"
        self._closers = contextlib.AsyncExitStack()

    def on_close(self, callback):
        self._closers.callback(callback)

    def keep(self, thing):
        self._closers.push_async_callback(thing.close)
        return thing

    async def host(self, listen=PRIVATE, *, saved=False, **setup):
        setup = Setup(**{"name": "Test", "level": Level.PUP, "pace": 0, "seed": 1} | setup)
        folders = {"saves": self.saves, "archive": self.archive} if saved else {}
        return self.keep(await Host.open(setup, listen, **folders))

    async def carry_on(self, inheritance, name):
        """The new host, and its own client."""
        listen = ListenOptions(None, LOOPBACK, announce=False)
        host = self.keep(await Host.carry_on(inheritance, listen, saves=self.saves_of(name)))
        return host, await self.sit(host, name)

    def saves_of(self, name):
        return self.saves.with_name(f"saves of {name}")

    async def follow(self, client, venue, **options):
        address, watch = Address(venue.host, venue.port), client.table.me is None
        options |= {"referral": client.referral(venue), "watch": watch, "may_host": True}
        return self.keep(await Client.join([address], client.name, **options))

    async def resume(self, listen=PRIVATE, **options):
        [path] = self.saves.glob("*.dogsave")
        return self.keep(await Host.resume(path, listen, archive=self.archive, **options))

    async def sit(self, host, name="Ueli"):
        return self.keep(await host.sit(name))

    async def join(self, place, name, **options):
        return self.keep(await Client.join(place.addresses, name, **options))

    async def connect(self, host, name=None):
        """A bare connection that has read the greeting and, given a name, has said hello."""
        channel = (await dial([host.local_address])).channel
        self._closers.callback(channel.abort)
        if name:
            token = name.encode().hex().ljust(32, "0")
            channel.send(raw({"type": "hello", "protocol": 2, "name": name, "token": token}))
            assert (await channel.receive(TIMEOUT))["type"] == "report"
        return channel

    async def serve(self, handler, *, tls=False):
        """Something else on a port. It has `addresses`, as a host does."""

        async def guarded(reader, writer):
            self._closers.callback(writer.transport.abort)
            with contextlib.suppress(ConnectionError):
                await handler(reader, writer)

        certificate = Certificate.generate() if tls else None
        context = certificate and certificate.server_context()
        server = await asyncio.start_server(guarded, LOOPBACK, 0, ssl=context)
        server.key = certificate and certificate.key
        self._closers.callback(server.close)
        server.addresses = [Address(*server.sockets[0].getsockname())]
        return server

    async def relay(self, host):
        relay = Relay(host.local_address)
        relay.addresses = (await self.serve(relay.forward)).addresses
        return relay

    async def close(self):
        await self._closers.aclose()


class Relay:
    """A TCP relay to a host that can fail as Wi-Fi does: silently, and in one direction or both."""

    def __init__(self, target):
        self.target = target
        self.up = self.down = True
        self.forwarded = bytearray()
        self._ends = []

    def disconnect(self):
        for end in self._ends:
            end.transport.abort()

    async def forward(self, reader, writer):
        if not (self.up and self.down):
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection(*self.target)
        self._ends += [writer, far_writer]
        await asyncio.gather(
            self._pump(reader, far_writer, "up"), self._pump(far_reader, writer, "down")
        )

    async def _pump(self, reader, writer, direction):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                if getattr(self, direction) and not writer.is_closing():
                    self.forwarded += data
                    writer.write(data)
        if getattr(self, direction):
            writer.close()
