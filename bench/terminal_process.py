"""A real process on a pseudo-terminal with 256 colours, or with true colour above 80x24."""

import os
import re
import select
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path
from typing import NamedTuple


class Output(NamedTuple):
    """What one key made the program write."""

    first: float  # Seconds until its first byte.
    last: float
    size: int


class TerminalProcess:
    def __init__(self, arguments: list[str], size: tuple[int, int] = (80, 24)) -> None:
        self._home = tempfile.TemporaryDirectory()
        self._master, slave = os.openpty()
        termios.tcsetwinsize(self._master, size[::-1])
        environment = {"HOME": self._home.name, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        environment |= {"COLORTERM": "truecolor"} if size > (80, 24) else {}
        self.began = time.perf_counter()
        self._process = subprocess.Popen(
            [sys.executable, *arguments], env=environment, stdin=slave, stdout=slave, stderr=slave
        )
        os.close(slave)

    def __enter__(self) -> "TerminalProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)
        self._home.cleanup()

    def seconds_until(self, pattern: bytes, key: bytes = b"") -> float:
        """From the launch, or from the key if there is one."""
        seen, began = b"", time.perf_counter() if key else self.began
        os.write(self._master, key)
        while not re.search(pattern, seen):
            assert select.select([self._master], [], [], 20)[0], seen[-500:]
            seen = seen[-500:] + os.read(self._master, 65536)
        return time.perf_counter() - began

    def press(self, key: bytes, quiet: float = 0.06) -> Output:
        first = last = pressed = time.perf_counter()
        os.write(self._master, key)
        size = 0
        patience = max(quiet, 0.5) if key else quiet  # A slow key is not to pass for a silent one.
        while select.select([self._master], [], [], quiet if size else patience)[0]:
            written = len(os.read(self._master, 65536))
            last = time.perf_counter()
            first, size = first if size else last, size + written
        return Output(first - pressed, last - pressed, size)

    def megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
