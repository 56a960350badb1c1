"""Tries whether this machine can use mDNS, with a packet that does not leave it."""

import secrets
import socket
import time
from contextlib import suppress

GROUP, PORT = "224.0.0.251", 5353
_ECHO_TIMEOUT = 0.5


def open_shared_port() -> socket.socket:
    """The mDNS port, shared as zeroconf shares it. Raises `OSError`."""
    probe = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with suppress(AttributeError, OSError):  # Windows has no such option.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        probe.bind(("", PORT))
    except OSError:
        probe.close()
        raise
    return probe


def hear_own_multicast(address: str) -> None:
    """Raises `TimeoutError` if the packet is dropped, or another `OSError` if it is refused."""
    own = socket.inet_aton(address)
    query = secrets.token_bytes(2) + bytes(10)  # A DNS header with no question.
    with open_shared_port() as probe:
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(GROUP) + own)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_LOOP, 1)
        # With no hops to live, the system only hands the packet back to its own sockets.
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
        probe.sendto(query, (GROUP, PORT))
        deadline = time.monotonic() + _ECHO_TIMEOUT
        while (left := deadline - time.monotonic()) > 0:
            probe.settimeout(left)
            if probe.recv(65535) == query:
                return
    raise TimeoutError
