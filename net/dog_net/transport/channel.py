"""One connection, as frames in and out."""

import asyncio
import contextlib
import socket

from dog_net.protocol import limits
from dog_net.protocol.framing import Fields, FrameDecoder

_LINGER = 2.0


class Channel:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, frame_cap: int
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._decoder = FrameDecoder(frame_cap)
        self._abort_timer: asyncio.TimerHandle | None = None
        self._aborted = False
        self.bytes_received = 0

    @classmethod
    async def pair(cls) -> tuple["Channel", "Channel"]:
        """The host's and the guest's end of a link within this process."""
        host_end, guest_end = socket.socketpair()
        return (
            cls(*await asyncio.open_connection(sock=host_end), limits.GUEST_FRAME),
            cls(*await asyncio.open_connection(sock=guest_end), limits.HOST_FRAME),
        )

    async def receive(self, timeout: float | None) -> Fields:
        """Raises `BadMessage`, or `OSError` if the peer is gone or silent for too long."""
        async with asyncio.timeout(timeout):
            while not self._aborted:
                for fields in self._decoder:
                    return fields
                data = await self._reader.read(16 * 1024)
                if not data:
                    break
                self.bytes_received += len(data)
                self._decoder.feed(data)
        raise ConnectionResetError

    def send(self, frames: bytes) -> None:
        """Never waits: a peer that does not read is cut off instead."""
        if self._abort_timer or self._writer.is_closing():
            return
        if self._writer.transport.get_write_buffer_size() > limits.UNREAD:
            self.abort()
        else:
            self._writer.write(frames)

    def shutdown(self) -> None:
        """Closes the sending half. Closing both could make the peer lose the last frames."""
        if not self._abort_timer:
            self._abort_timer = asyncio.get_running_loop().call_later(_LINGER, self.abort)
            with contextlib.suppress(OSError):
                self._writer.write_eof()

    async def close(self) -> None:
        """Shuts down, and gives the peer a moment to do the same."""
        self.shutdown()
        try:
            with contextlib.suppress(OSError):
                while await self._reader.read(64 * 1024):
                    pass
        finally:
            self.abort()

    def abort(self) -> None:
        self._aborted = True
        if self._abort_timer:
            self._abort_timer.cancel()
        self._writer.transport.abort()
