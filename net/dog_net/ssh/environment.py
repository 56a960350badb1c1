"""A guest's environment, built from allow-lists: some variables load code or write files."""

import os
import re
from collections.abc import Mapping

# What the host's Python needs to find itself and the game.
_FROM_HOST = ("HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE")
_FROM_GUEST = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
_PLAIN_WORD = re.compile(rb"[A-Za-z0-9][\w.@+-]{0,63}")  # Never a path.


def guest_environment(sent: Mapping[bytes, bytes], terminal: str | None) -> dict[str, str]:
    sent = {**sent, b"TERM": (terminal or "dumb").encode()}
    environment = {"TERM": "xterm", "PYTHONUTF8": "1", "PYTHONSAFEPATH": "1"}
    environment |= {name: os.environ[name] for name in _FROM_HOST if name in os.environ}
    for name in _FROM_GUEST:
        value = sent.get(name.encode(), b"")
        if _PLAIN_WORD.fullmatch(value):
            environment[name] = value.decode()
    return environment
