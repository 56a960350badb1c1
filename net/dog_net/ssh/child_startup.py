"""Start-up of an SSH guest's process.

The host hands it one end of a pipe. One line on it says which table to join, which keeps the
ticket out of the process list. The pipe then stays open and silent for as long as the host lives.
"""

import fcntl
import json
import os
import resource
import sys
import termios
import threading
from typing import NamedTuple, TextIO

PIPE_VARIABLE = "DOG_TUI_HOST_PIPE"
_NICENESS = 5  # As low as the host's bots, and a guest's hints are lower still.


class JoinDetails(NamedTuple):
    name: str
    host: str
    port: int
    ticket: str
    reached_at: str = ""  # This machine's address, as the guest has dialled it.
    companion_ticket: str | None = None

    def line(self) -> bytes:
        return json.dumps(self).encode() + b"\n"


def start_child() -> JoinDetails:
    if sys.stdin.isatty():
        # Without a controlling terminal there is no signal for a resize or a hang-up.
        fcntl.ioctl(sys.stdin, termios.TIOCSCTTY, 0)
    os.nice(_NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Ctrl+\ would write a file.
    pipe = os.fdopen(int(os.environ.pop(PIPE_VARIABLE)))
    details = JoinDetails(*json.loads(pipe.readline()))
    threading.Thread(target=_die_with_host, args=(pipe,), daemon=True).start()
    return details


def _die_with_host(pipe: TextIO) -> None:
    os.read(pipe.fileno(), 1)
    os._exit(1)
