"""The host's end of a guest's process. It never outlives its `async with`.

Threads serve its pipes, since on Windows the selector loop can wait for nothing but sockets.
"""

import asyncio
import logging
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple, Self

from dog_net.guest.startup import JoinDetails

log = logging.getLogger(__name__)

_MAX_LOGGED_BYTES = 16 * 1024
# What the host's Python needs to find itself and the game.
_FROM_HOST = ("HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE")
_FROM_WINDOWS = ("APPDATA", "LOCALAPPDATA", "PATH", "SYSTEMROOT", "USERPROFILE")
_FROM_GUEST = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
_PLAIN_WORD = re.compile(r"[A-Za-z0-9][\w.@+-]{0,63}", re.ASCII)  # Never a path.
# A console of its own keeps the host's Ctrl+C from it, as a session does elsewhere.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _CREATION_FLAGS = 0


class Terminal(NamedTuple):
    """Files for the process to read keys from and to draw on. Only a POSIX host can pass them."""

    keyboard: int
    screen: int


def guest_environment(wanted: Mapping[str, str]) -> dict[str, str]:
    """Built from allow-lists, since some variables load code or write files."""
    inherited = _FROM_HOST + (_FROM_WINDOWS if sys.platform == "win32" else ())
    environment = {"TERM": "xterm", "PYTHONUTF8": "1", "PYTHONSAFEPATH": "1"}
    environment |= {name: os.environ[name] for name in inherited if name in os.environ}
    return environment | {
        name: wanted[name] for name in _FROM_GUEST if _PLAIN_WORD.fullmatch(wanted.get(name, ""))
    }


class GuestProcess:
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        details: JoinDetails,
        output: Terminal | Callable[[bytes], object],
    ) -> None:
        """A callable `output` gets each line that the process prints. Raises `OSError`."""
        terminal = output if isinstance(output, Terminal) else None
        self._loop = asyncio.get_running_loop()
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=terminal.screen if terminal else subprocess.PIPE,
            stderr=subprocess.PIPE,  # Tracebacks are for the host's log.
            pass_fds=[terminal.keyboard] if terminal else [],
            env=environment,
            cwd="/",
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        self._ended = asyncio.Event()
        self.send(details._replace(keyboard=terminal.keyboard if terminal else None).line())
        read = partial(self._read_to_the_end, output)
        jobs: list[Callable[[], None]] = [self._write, read, self._log_errors]
        for job in jobs:
            threading.Thread(target=job, name="guest", daemon=True).start()

    @property
    def backlog(self) -> int:
        """How many lines are waiting, because the process is not reading."""
        return self._unsent.qsize()

    def send(self, line: bytes) -> None:
        self._unsent.put(line)

    async def wait(self) -> int:
        """Returns its exit status, after its last line."""
        await self._ended.wait()
        return self._process.returncode

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._process.kill()  # A guest who has dropped must not be taken for one who has left.
        await self.wait()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while line := self._unsent.get():
                pipe.write(line)
                pipe.flush()

    def _read_to_the_end(self, output: Terminal | Callable[[bytes], object]) -> None:
        if callable(output) and self._process.stdout:
            with self._process.stdout as pipe:
                for line in pipe:
                    if line.endswith(b"\n"):  # Or it was killed half-way.
                        self._call(partial(output, line))
        self._process.wait()
        self._unsent.put(b"")
        self._call(self._ended.set)

    def _log_errors(self) -> None:
        assert self._process.stderr
        errors = b""
        with self._process.stderr as pipe:
            while chunk := pipe.read(_MAX_LOGGED_BYTES):
                errors = (errors + chunk)[-_MAX_LOGGED_BYTES:]
        if errors:
            log.warning("a guest's process wrote:\n%s", errors.decode(errors="replace"))

    def _call(self, function: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(function)
