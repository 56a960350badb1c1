"""Start-up of a hosted guest's process.

The first line from the host says which table to join, which keeps the ticket out of the process
list. Further lines are for the program.
"""

import json
import os
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

_NICENESS = 5  # As low as the host's bots, and a guest's hints are lower still.


class JoinDetails(NamedTuple):
    name: str
    host: str
    port: int
    ticket: str
    reached_at: str = ""  # This machine's address, as the guest has dialled it.
    companion_ticket: str | None = None
    keyboard: int | None = None  # An inherited file, which is to become standard input.

    def line(self) -> bytes:
        return json.dumps(self).encode() + b"\n"


def start_child(on_line: Callable[[bytes], object] = lambda _: None) -> JoinDetails:
    """`on_line` is called in another thread."""
    host = os.fdopen(os.dup(0), "rb")
    details = JoinDetails(*json.loads(host.readline()))
    keyboard = os.open(os.devnull, os.O_RDONLY) if details.keyboard is None else details.keyboard
    os.dup2(keyboard, 0)
    os.close(keyboard)
    if sys.platform != "win32":
        import fcntl
        import resource
        import termios

        if os.isatty(0):
            # Without a controlling terminal there is no signal for a resize or a hang-up.
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Ctrl+\ would write a file.
    threading.Thread(target=_follow_host, args=(host, on_line), daemon=True).start()
    return details


def _follow_host(host: BinaryIO, on_line: Callable[[bytes], object]) -> None:
    try:
        for line in host:
            on_line(line)
    finally:
        os._exit(1)
