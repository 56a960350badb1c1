"""What the drivers for POSIX and for Windows share, such as output that never waits."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TextIO

from textual.driver import Driver

_LARGEST_BACKLOG = 256 * 1024
_DRAIN_TIMEOUT = 2.0


class TerminalOutput:
    def __init__(self, stream: TextIO, on_catching_up: Callable[[], None]) -> None:
        """`on_catching_up` is called, in another thread, when frames had to be dropped."""
        # Unbuffered: Python aborts at exit if a thread still holds the buffer's lock.
        self._raw = getattr(stream.buffer, "raw", stream.buffer)
        self._encoding = stream.encoding
        self._on_catching_up = on_catching_up
        self._backlog: deque[bytes] = deque()
        self._backlog_size = 0
        self._dropping = False
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="terminal-output", daemon=True).start()

    def write(self, text: str, *, may_drop: bool) -> None:
        with self._changed:
            self._dropping |= self._backlog_size > _LARGEST_BACKLOG
            if not (may_drop and self._dropping):
                self._backlog.append(text.encode(self._encoding, "replace"))
                self._backlog_size += len(self._backlog[-1])
                self._changed.notify_all()

    def drain(self) -> None:
        """Waits for as long as the terminal keeps taking something."""
        with self._changed:
            while self._backlog and self._changed.wait(_DRAIN_TIMEOUT):
                pass

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._backlog)
                data = self._backlog[0]
            self._write_whole(data)
            with self._changed:
                self._backlog_size -= len(self._backlog.popleft())
                caught_up = self._dropping and not self._backlog
                self._dropping &= not caught_up
                self._changed.notify_all()
            if caught_up:
                self._on_catching_up()

    def _write_whole(self, data: bytes) -> None:
        with suppress(OSError, ValueError):  # The terminal is gone.
            while data:
                written = self._raw.write(data)
                if written is None:  # Another program has left it non-blocking.
                    time.sleep(0.01)
                data = data[written or 0 :]


class NonBlockingDriver(Driver):
    """Goes before one of Textual's drivers in a class's bases, and takes over its output."""

    _file: Any
    in_application_mode = False

    @cached_property
    def _output(self) -> TerminalOutput:
        return TerminalOutput(self._file, self.repaint)

    def write(self, data: str) -> None:
        # What sets the terminal up, or gives it back, is never dropped.
        self._output.write(data, may_drop=self.in_application_mode)

    def close(self) -> None:
        self._output.drain()
        super().close()

    def repaint(self) -> None:
        """Any thread may call this."""
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._app.refresh)
