"""The first thing that a guest's process does.

The host hands it one end of a pipe. One line on it says where to sit, which keeps the ticket out
of the process list. The pipe then stays open and silent for exactly as long as the host lives.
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


class Arrival(NamedTuple):
    name: str
    host: str
    port: int
    ticket: str

    def line(self) -> bytes:
        return json.dumps(self).encode() + b"\n"


def arrive() -> Arrival:
    if sys.stdin.isatty():
        # Without a controlling terminal there is no signal for a resize or a hang-up.
        fcntl.ioctl(sys.stdin, termios.TIOCSCTTY, 0)
    os.nice(_NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Ctrl+\ would write a file.
    pipe = os.fdopen(int(os.environ.pop(PIPE_VARIABLE)))
    arrival = Arrival(*json.loads(pipe.readline()))
    threading.Thread(target=_die_with_host, args=(pipe,), daemon=True).start()
    return arrival


def _die_with_host(pipe: TextIO) -> None:
    os.read(pipe.fileno(), 1)
    os._exit(1)
