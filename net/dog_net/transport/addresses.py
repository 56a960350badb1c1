"""Where a table can be reached."""

import ipaddress
import re
import socket
from typing import NamedTuple

from dog_net.protocol.limits import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
_ADDRESS = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?", re.ASCII)
# Container bridges, virtual machines and VPNs: rarely where the guests are.
_VIRTUAL = re.compile(
    r"docker|^br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|lx[cd]|cni|podman"
    r"|^u?tun|^tap|^wg|tailscale|^zt|vpn|^ppp",
    re.IGNORECASE,
)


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


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses but for loopback, the likeliest for a guest first."""
    routed = _routed_address()

    def rank(own: _Own) -> tuple[bool, ...]:
        ip = own.interface.ip
        return ip.is_link_local, bool(_VIRTUAL.search(own.adapter)), str(ip) != routed

    reachable = (own for own in _own_interfaces() if not own.interface.is_loopback)
    return [str(own.interface.ip) for own in sorted(reachable, key=rank)]


def nearest_first(hosts: list[str]) -> list[str]:
    """Another machine's IPv4 addresses, those on one of my own real networks first."""
    networks = [
        own.interface.network for own in _own_interfaces() if not _VIRTUAL.search(own.adapter)
    ]
    return sorted(
        hosts, key=lambda host: not any(ipaddress.ip_address(host) in net for net in networks)
    )


class _Own(NamedTuple):
    adapter: str
    interface: ipaddress.IPv4Interface


def _own_interfaces() -> list[_Own]:
    import ifaddr

    return [
        _Own(adapter.nice_name, ipaddress.IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def _routed_address() -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a datagram socket only picks a route; nothing is sent.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None
