"""A guest's process, on a pseudo-terminal or on pipes. It never outlives its `async with`."""

import asyncio
import logging
import os
import re
import signal
import termios
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from io import FileIO
from typing import NamedTuple

from dog_net.ssh.child_startup import PIPE_VARIABLE, JoinDetails

log = logging.getLogger(__name__)

_CHUNK = 16 * 1024
_MAX_LOGGED_BYTES = 16 * 1024
# What the host's Python needs to find itself and the game.
_FROM_HOST = ("HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE")
_FROM_GUEST = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
_PLAIN_WORD = re.compile(rb"[A-Za-z0-9][\w.@+-]{0,63}")  # Never a path.


class Size(NamedTuple):
    columns: int
    rows: int

    def clamped(self) -> "Size":
        """A client that does not know its size sends zeros."""
        return Size(min(self.columns or 80, 300), min(self.rows or 24, 100))


@dataclass(frozen=True)
class Child:
    process: asyncio.subprocess.Process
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


def guest_environment(sent: Mapping[bytes, bytes], terminal: str | None) -> dict[str, str]:
    """Built from allow-lists, since some variables load code or write files."""
    sent = {**sent, b"TERM": (terminal or "dumb").encode()}
    environment = {"TERM": "xterm", "PYTHONUTF8": "1", "PYTHONSAFEPATH": "1"}
    environment |= {name: os.environ[name] for name in _FROM_HOST if name in os.environ}
    for name in _FROM_GUEST:
        value = sent.get(name.encode(), b"")
        if _PLAIN_WORD.fullmatch(value):
            environment[name] = value.decode()
    return environment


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
            child_pipe, host_pipe = _pipe(theirs, ours)
            host_pipe.write(details.line())
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=stdin,
                stdout=stdout,
                stderr=asyncio.subprocess.PIPE,  # Tracebacks are for the host's log.
                pass_fds=[child_pipe.fileno()],
                env={**environment, PIPE_VARIABLE: str(child_pipe.fileno())},
                cwd="/",
                start_new_session=True,
            )
        ours.push_async_callback(_end, process, asyncio.create_task(_log_errors(process)))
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


async def _log_errors(process: asyncio.subprocess.Process) -> None:
    assert process.stderr is not None
    errors = b""
    while chunk := await process.stderr.read(_CHUNK):
        errors = (errors + chunk)[-_MAX_LOGGED_BYTES:]
    if errors:
        log.warning("an SSH guest's process wrote:\n%s", errors.decode(errors="replace"))


async def _end(process: asyncio.subprocess.Process, logging_errors: asyncio.Task[None]) -> None:
    # By force: a guest who has dropped must not be taken for one who has left.
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.kill(process.pid, signal.SIGKILL)
    await process.wait()
    await logging_errors
