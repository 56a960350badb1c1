"""This machine's network adapters, and which of them a guest is likeliest to reach.

Listing them takes tens of milliseconds on Windows, so the event loop leaves that to a thread.
"""

import asyncio
import logging
import re
import socket
from functools import cache
from ipaddress import IPv4Interface, ip_address
from typing import NamedTuple

log = logging.getLogger(__name__)

_CHECK_EVERY = 0.5
# Containers, virtual machines and VPNs: rarely where the guests are.
_VIRTUAL = re.compile(
    # What Linux and macOS call them.
    r"^(br-|bridge|veth|virbr|vmnet|lx[cd]|cni|flannel|u?tun|tap|wg|zt|ppp|ipsec|feth|ham\d)"
    # Windows has only descriptions, such as "WireGuard Tunnel".
    r"|docker|podman|virtual|vbox|vmware|hyper-v|wsl|loopback|vpn|tunnel|wintun|\btap\b|miniport"
    r"|wireguard|tailscale|zerotier|nordlynx|mullvad|proton|hamachi|cloudflare|warp"
    r"|anyconnect|fortinet|pangp|globalprotect|juniper|zscaler|sonicwall|bluetooth",
    re.IGNORECASE,
)


class Adapter(NamedTuple):
    name: str
    interface: IPv4Interface
    virtual: bool
    default_route: bool

    @property
    def address(self) -> str:
        return str(self.interface.ip)


def list_adapters() -> list[Adapter]:
    """One for each IPv4 address but for loopback, the likeliest for a guest first."""
    import ifaddr

    try:
        listed = [(adapter, ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    except (OSError, ValueError) as error:
        _warn_once(f"cannot list the network adapters: {error}")
        return []
    routed, adapters = _routed_address(), []
    for adapter, ip in listed:
        if not isinstance(ip.ip, str):
            continue
        try:
            interface = IPv4Interface((ip.ip, ip.network_prefix))
        except ValueError as error:  # Windows gives the prefix length 255 for "unknown".
            _warn_once(f"passing over the adapter {adapter.nice_name}: {error}")
            continue
        if not interface.ip.is_loopback and not interface.ip.is_unspecified:
            # On Windows the first describes the device, and the second is the user's name for it.
            virtual = any(_VIRTUAL.search(name or "") for name in (adapter.nice_name, ip.nice_name))
            adapters.append(Adapter(adapter.nice_name, interface, virtual, ip.ip == routed))
    return sorted(adapters, key=_rank)


def own_addresses() -> list[str]:
    return [adapter.address for adapter in list_adapters()]


async def changed_addresses(known: list[str]) -> list[str]:
    """Waits until `own_addresses` differs from `known`, and returns it."""
    while True:
        await asyncio.sleep(_CHECK_EVERY)
        if (current := await asyncio.to_thread(own_addresses)) != known:
            return current


def nearest_first(hosts: list[str], adapters: list[Adapter]) -> list[str]:
    """Another machine's IPv4 addresses, those on one of my own real networks first."""
    networks = [adapter.interface.network for adapter in adapters if not adapter.virtual]
    return sorted(hosts, key=lambda host: not any(ip_address(host) in net for net in networks))


def _rank(adapter: Adapter) -> tuple[bool, ...]:
    # An address of its own, as on most VPNs, shares a network with nobody.
    alone = adapter.interface.network.num_addresses <= 2
    return adapter.interface.ip.is_link_local, adapter.virtual, alone, not adapter.default_route


def _routed_address() -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a datagram socket only picks a route; nothing is sent.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None


@cache
def _warn_once(message: str) -> None:
    log.warning(message)
