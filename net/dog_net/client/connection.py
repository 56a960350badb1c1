"""The read loop and the heartbeat of one connection."""

import asyncio
from collections.abc import AsyncGenerator

from dog_net.client.protocol import ClientProtocol, Received
from dog_net.protocol import limits
from dog_net.protocol.channel import Channel
from dog_net.protocol.framing import BadMessage, frame, read_from_host
from dog_net.protocol.messages import Bye, Hello, Ping, Waiting

_FIRST_REPORT_TIMEOUT = 15.0  # Long enough for the pause after somebody's wrong password.


async def run_connection(
    channel: Channel, hello: Hello, protocol: ClientProtocol, *, heartbeats: bool
) -> AsyncGenerator[Received | Waiting | Bye]:
    """Sends the hello, then yields what arrives.

    Raises `BadMessage`, or `OSError` when the link is dead.
    """
    pinging = asyncio.create_task(_send_pings(channel)) if heartbeats else None
    timeout = limits.HOST_SILENCE if protocol.latest else _FIRST_REPORT_TIMEOUT
    chunks_from = 0
    try:
        channel.send(frame(hello))
        while True:
            message = read_from_host(await channel.receive(timeout if heartbeats else None))
            timeout = limits.HOST_SILENCE
            if not protocol.has_chunks:
                chunks_from = channel.bytes_received
            elif channel.bytes_received - chunks_from > limits.CATCH_UP:
                raise BadMessage("the pieces never end")
            if isinstance(message, Waiting | Bye):
                yield message
            elif message and not isinstance(message, Ping):
                seated, received = protocol.seated, protocol.handle(message)
                if protocol.seated and not seated:
                    channel.send(b"".join(map(frame, protocol.first_messages())))
                if received:
                    yield received
    finally:
        if pinging:
            pinging.cancel()
        protocol.disconnected()


async def _send_pings(channel: Channel) -> None:
    while True:
        await asyncio.sleep(limits.HEARTBEAT)
        channel.send(frame(Ping()))
