"""One connection of a client, from its hello to why it ended."""

import asyncio
from collections.abc import AsyncGenerator

from dog_net.client.protocol import ClientProtocol, Received
from dog_net.protocol import limits
from dog_net.protocol.framing import BadMessage, frame, read_from_host
from dog_net.protocol.messages import Bye, Hello, Ping, Waiting
from dog_net.transport.channel import Channel

_FIRST_ANSWER = 15.0  # Long enough for the pause after somebody's wrong password.


async def converse(
    channel: Channel, hello: Hello, guest: ClientProtocol, *, heartbeats: bool
) -> AsyncGenerator[Received | Waiting | Bye]:
    """It never ends by itself. Raises `BadMessage`, or `OSError` when the link is dead."""
    heart = asyncio.create_task(_beat(channel)) if heartbeats else None
    patience = limits.HOST_SILENCE if guest.latest else _FIRST_ANSWER
    gathering_from = 0
    try:
        channel.send(frame(hello))
        while True:
            message = read_from_host(await channel.receive(patience if heartbeats else None))
            patience = limits.HOST_SILENCE
            if not guest.gathering:
                gathering_from = channel.bytes_received
            elif channel.bytes_received - gathering_from > limits.CATCH_UP:
                raise BadMessage("the pieces never end")
            if isinstance(message, Waiting | Bye):
                yield message
            elif message and not isinstance(message, Ping):
                seated, heard = guest.seated, guest.hear(message)
                if guest.seated and not seated:
                    channel.send(b"".join(map(frame, guest.asks_again())))
                if heard:
                    yield heard
    finally:
        if heart:
            heart.cancel()
        guest.cut_off()


async def _beat(channel: Channel) -> None:
    while True:
        await asyncio.sleep(limits.HEARTBEAT)
        channel.send(frame(Ping()))
