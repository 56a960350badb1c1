"""A client's readiness for the host's going: to carry the table on, or to find whoever does.

Each player who could host holds a key and a port, which the table tells everyone. A table that
answers there with that key carries this one on.
"""

import asyncio
import contextlib
import ipaddress
import socket
import time
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from dog_net.client.events import OtherTable
from dog_net.client.protocol import ClientProtocol
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.connect import JoinError, dial
from dog_net.protocol.listen import reserve_port
from dog_net.protocol.messages import HostingOffer, Venue
from dog_net.protocol.tls import Certificate

_GONE_AFTER = 10.0  # Without an answer, so that one that is lost does not make a table news again.


class Standby:
    """My key and my port."""

    def __init__(self) -> None:
        self.certificate: Certificate | None = None
        self.port = 0
        self._reserved: socket.socket | None = None

    async def offer(self) -> HostingOffer:
        """Raises `OSError`."""
        self.certificate = self.certificate or await asyncio.to_thread(Certificate.generate)
        if not self._reserved:
            self._reserved = reserve_port()
            self.port = self._reserved.getsockname()[1]
        return HostingOffer(self.certificate.key, self.port)

    def release_port(self) -> None:
        if self._reserved:
            self._reserved.close()
            self._reserved = None


class Lookout:
    """Looks for the other tables that my own has vouched for. It tells them nothing."""

    def __init__(self, protocol: ClientProtocol, on_found: Callable[[OtherTable], None]) -> None:
        self._protocol = protocol
        self._on_found = on_found
        self._seen: dict[str, tuple[float, OtherTable]] = {}

    @property
    def found(self) -> list[OtherTable]:
        since = time.monotonic() - _GONE_AFTER
        return [other for seen, other in self._seen.values() if seen > since]

    async def run(self, venues: Callable[[], Iterable[Venue]]) -> None:
        probes: dict[str, asyncio.Task[None]] = {}
        try:
            while True:
                wanted = {venue.key: venue for venue in venues()}
                self._seen = {key: seen for key, seen in self._seen.items() if key in wanted}
                probes = {key: probe for key, probe in probes.items() if not probe.done()}
                for key in wanted.keys() - probes.keys():
                    probes[key] = asyncio.create_task(self._probe(wanted[key]))
                await asyncio.sleep(limits.LOOK_OUT_EVERY * (3 if self._protocol.seated else 1))
        finally:
            for probe in probes.values():
                probe.cancel()

    async def _probe(self, venue: Venue) -> None:
        with contextlib.suppress(JoinError):
            channel, greeting, _, key = await dial([Address(venue.host, venue.port)])
            channel.abort()
            if key == venue.key:
                is_news = all(other.venue.key != key for other in self.found)
                other = self._protocol.compare(venue, greeting)
                self._seen[key] = time.monotonic(), other
                if is_news:
                    self._on_found(other)


def as_reached_from_here(venues: Iterable[Venue], host: str) -> list[Venue]:
    """A host sees a guest on its own machine at a loopback address, which is not mine."""
    found = []
    for venue in venues:
        with contextlib.suppress(ValueError):  # Only addresses are dialled, and never names.
            ip = ipaddress.ip_address(venue.host)
            ip = getattr(ip, "ipv4_mapped", None) or ip
            found.append(replace(venue, host=host if ip.is_loopback else str(ip)))
    return found
