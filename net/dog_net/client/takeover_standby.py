"""A guest's readiness to carry the table on: a key and a port, both known to the others."""

import asyncio
import contextlib
import ipaddress
import socket
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from dog_net.client.seat_tokens import SeatToken
from dog_net.protocol.addresses import Address
from dog_net.protocol.listen import reserve_port
from dog_net.protocol.messages import HostingOffer, Successor
from dog_net.protocol.tls import Certificate
from dog_net.table.host_succession import TableCopy


class Takeover(NamedTuple):
    """What a client hands to the host that takes its place."""

    table: TableCopy
    certificate: Certificate
    port: int


class Standby:
    def __init__(self) -> None:
        self.certificate: Certificate | None = None
        self.port = 0
        self._reserved: socket.socket | None = None

    async def offer(self, token: SeatToken) -> HostingOffer:
        """The key is kept with the token, so that it outlasts a restart. Raises `OSError`."""
        if not self.certificate:
            stored = token.stored.certificate
            self.certificate = await asyncio.to_thread(_stored_or_new, stored)
            token.update(replace(token.stored, certificate=self.certificate.pem))
        if not self._reserved:
            self._reserved = reserve_port()
            self.port = self._reserved.getsockname()[1]
        return HostingOffer(self.certificate.key, self.port)

    def release_port(self) -> None:
        if self._reserved:
            self._reserved.close()
            self._reserved = None


def as_reached_from_here(successors: Iterable[Successor], host: Address) -> list[Successor]:
    """The host sees a guest on its own machine at a loopback address, which is not mine."""
    found = []
    for successor in successors:
        with contextlib.suppress(ValueError):  # Only addresses are dialled, and never names.
            ip = ipaddress.ip_address(successor.host)
            ip = getattr(ip, "ipv4_mapped", None) or ip
            found.append(replace(successor, host=host.host if ip.is_loopback else str(ip)))
    return found


def _stored_or_new(pem: str | None) -> Certificate:
    with contextlib.suppress(ValueError):
        if pem and (certificate := Certificate(pem)).key:
            return certificate
    return Certificate.generate()
