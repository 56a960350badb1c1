"""One connection, as frames in and out."""

import asyncio
import contextlib

from dog_net.protocol import limits
from dog_net.protocol.framing import Fields, FrameDecoder

_LINGER = 2.0


class Channel:
    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        frame_cap: int,
        max_unread: int = limits.UNREAD,
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._decoder = FrameDecoder(frame_cap)
        self._max_unread = max_unread
        self._abort_timer: asyncio.TimerHandle | None = None
        self._aborted = False
        self.bytes_received = 0

    async def receive(self, timeout: float | None) -> Fields:
        """Raises `BadMessage`, or `OSError` if the peer is gone or silent for too long."""
        async with asyncio.timeout(timeout):
            while not self._aborted:
                for fields in self._decoder:
                    return fields
                if not (data := await self._reader.read(16 * 1024)):
                    break
                self.bytes_received += len(data)
                self._decoder.feed(data)
        raise ConnectionResetError

    def send(self, frames: bytes) -> None:
        """Never waits: a peer that does not read is cut off instead."""
        if self._abort_timer or self._aborted or self._writer.is_closing():
            return
        if self._writer.transport.get_write_buffer_size() > self._max_unread:
            self.abort()
        else:
            self._writer.write(frames)

    def finish(self) -> None:
        """Sends no more, and gives the peer a moment to hang up.

        Hanging up first would answer its next ping with a reset, which can cost it the last frames.
        """
        if not self._abort_timer:
            self._abort_timer = asyncio.get_running_loop().call_later(_LINGER, self.abort)

    async def close(self) -> None:
        """Like `finish`, but returns only when the connection has ended."""
        self.finish()
        try:
            with contextlib.suppress(OSError):
                while await self._reader.read(64 * 1024):
                    pass
        finally:
            self.abort()

    def abort(self) -> None:
        if self._abort_timer:
            self._abort_timer.cancel()
        if not self._aborted:
            self._aborted = True
            self._writer.transport.abort()
