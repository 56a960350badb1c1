"""One connection, as frames in and out. It begins in the clear, and can change to TLS.

asyncio's own TLS transport cannot close one direction, and would leave bytes that arrived before
the handshake in the stream as if they had been encrypted.
"""

import asyncio
import contextlib
import ssl

from dog_net.protocol import limits
from dog_net.protocol.framing import Fields, FrameDecoder
from dog_net.protocol.tls import TlsSession

_LINGER = 2.0
# Every frame of a guest begins with these, as its length is below 64 KiB.
EARLY_BYTES = b"\0\0"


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
        self._tls: TlsSession | None = None
        self._sent_early = b""
        self._abort_timer: asyncio.TimerHandle | None = None
        self._aborted = False
        self.bytes_received = 0

    def send_early_bytes(self) -> None:
        """Begins my first frame before the greeting, as a sign that I will encrypt.

        An older host just waits for the rest of the frame.
        """
        self._writer.write(EARLY_BYTES)
        self._sent_early = EARLY_BYTES

    async def has_early_bytes(self) -> bool:
        """Waits a moment for the sign of `send_early_bytes`. Raises `OSError`."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.EARLY_BYTES_WAIT):
                self._decoder.feed(await self._read())
        return self._decoder.pending == len(EARLY_BYTES)

    async def start_tls(self, session: TlsSession) -> None:
        """Everything not yet read as a frame belongs to the handshake. Raises `OSError`."""
        received = self._decoder.take_pending()
        while True:
            complete = session.handshake(received)
            self._write(session.take_outgoing())
            if complete:
                break
            received = await self._read()
        self._tls = session
        self._decoder.feed(session.decrypt(b""))

    async def receive(self, timeout: float | None) -> Fields:
        """Raises `BadMessage`, or `OSError` if the peer is gone or silent for too long."""
        async with asyncio.timeout(timeout):
            while not self._aborted:
                for fields in self._decoder:
                    return fields
                data = await self._read()
                self._decoder.feed(self._tls.decrypt(data) if self._tls else data)
        raise ConnectionResetError

    def send(self, frames: bytes) -> None:
        """Never waits: a peer that does not read is cut off instead."""
        if not frames:
            return
        frames, self._sent_early = frames.removeprefix(self._sent_early), b""
        try:
            self._write(self._tls.encrypt(frames) if self._tls else frames)
        except ssl.SSLError:
            self.abort()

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

    async def _read(self) -> bytes:
        data = await self._reader.read(16 * 1024)
        if not data:
            raise ConnectionResetError
        self.bytes_received += len(data)
        return data

    def _write(self, data: bytes) -> None:
        if self._abort_timer or self._writer.is_closing():
            return
        if self._writer.transport.get_write_buffer_size() > self._max_unread:
            self.abort()
        else:
            self._writer.write(data)
