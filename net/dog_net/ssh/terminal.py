"""An SSH guest's process, on a pseudo-terminal or on pipes."""

import asyncio
import os
import termios
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from io import FileIO
from typing import NamedTuple

from dog_net.guest.process import GuestProcess, Terminal
from dog_net.guest.startup import JoinDetails

_CHUNK = 16 * 1024


class Size(NamedTuple):
    columns: int
    rows: int

    def clamped(self) -> "Size":
        """A client that does not know its size sends zeros."""
        return Size(min(self.columns or 80, 300), min(self.rows or 24, 100))


@dataclass(frozen=True)
class Child:
    process: GuestProcess
    stdin: asyncio.WriteTransport
    stdout: asyncio.StreamReader

    def resize(self, size: Size) -> None:
        if not self.stdin.is_closing():
            _set_size(self.stdin.get_extra_info("pipe").fileno(), size)

    async def output(self) -> bytes:
        """Empty at the end."""
        try:
            return await self.stdout.read(_CHUNK)
        except OSError:
            return b""


class _OutputProtocol(asyncio.StreamReaderProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        # A pseudo-terminal ends with an error, which would discard output that is still unread.
        super().connection_lost(None)


@asynccontextmanager
async def running(
    command: Sequence[str],
    environment: Mapping[str, str],
    details: JoinDetails,
    size: Size | None,
    flow_control: asyncio.BaseProtocol,
) -> AsyncIterator[Child]:
    """Starts the child. `flow_control` is paused while the child has unread input."""
    loop = asyncio.get_running_loop()
    async with AsyncExitStack() as ours:
        with ExitStack() as theirs:
            stdin, keys = _pipe(theirs, ours) if size is None else _terminal(theirs, ours, size)
            if size is None:
                screen, stdout = _pipe(ours, theirs)
            else:
                screen, stdout = ours.enter_context(FileIO(os.dup(keys.fileno()))), stdin
            terminal = Terminal(stdin.fileno(), stdout.fileno())
            process = GuestProcess(command, environment, details, terminal)
        await ours.enter_async_context(process)
        reader = asyncio.StreamReader(_CHUNK)
        reading, _ = await loop.connect_read_pipe(lambda: _OutputProtocol(reader), screen)
        ours.callback(reading.close)
        writing, _ = await loop.connect_write_pipe(lambda: flow_control, keys)
        ours.callback(_discard, writing)
        yield Child(process, writing, reader)


_Owner = ExitStack | AsyncExitStack


def _pipe(reader: _Owner, writer: _Owner) -> tuple[FileIO, FileIO]:
    read_end, write_end = os.pipe()
    return reader.enter_context(FileIO(read_end)), writer.enter_context(FileIO(write_end, "w"))


def _terminal(theirs: _Owner, ours: _Owner, size: Size) -> tuple[FileIO, FileIO]:
    master, slave = os.openpty()
    ends = theirs.enter_context(FileIO(slave, "r+")), ours.enter_context(FileIO(master, "w"))
    _set_size(master, size)
    return ends


def _set_size(terminal: int, size: Size) -> None:
    columns, rows = size.clamped()
    termios.tcsetwinsize(terminal, (rows, columns))


def _discard(stdin: asyncio.WriteTransport) -> None:
    if not stdin.is_closing() or stdin.get_write_buffer_size():
        stdin.abort()
