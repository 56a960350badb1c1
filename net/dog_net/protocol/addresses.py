"""Where a table can be reached."""

import re
from typing import NamedTuple

from dog_net.protocol.limits import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
_ADDRESS = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?", re.ASCII)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Reads `HOST` or `HOST:PORT`. Raises `ValueError`."""
    found = _ADDRESS.fullmatch(text.strip())
    port = int(found[3] or DEFAULT_PORT) if found else 0
    if not found or not 0 < port < 2**16:
        raise ValueError(f"{text!r} is not HOST or HOST:PORT")
    return Address(found[1] or found[2], port)
