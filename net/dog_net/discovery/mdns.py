"""The few things that we ask of zeroconf. It is slow to import, so `tables` loads this late."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator, Callable

from zeroconf import DNSQuestionType, InterfaceChoice, IPVersion, ServiceStateChange
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from dog_net.addresses import Address, nearest_first
from dog_net.messages import PROTOCOL

_SERVICE = "_dog-tui._tcp.local."
# A table's own name could hold anything, and DNS labels cannot.
_INSTANCE = re.compile(rf"dog-([0-9a-f]{{16}})\.{re.escape(_SERVICE)}")
_MOST_ADDRESSES = 8
# Unicast answers, the default, often reach the wrong one of two programs on one machine.
_QUESTIONS = DNSQuestionType.QM


class Network:
    """mDNS on the interfaces that were there when it was opened."""

    def __init__(self, zeroconf: AsyncZeroconf) -> None:
        self._zeroconf = zeroconf

    async def announce(self, table_id: str, name: str, hosts: list[str], port: int) -> None:
        info = AsyncServiceInfo(
            _SERVICE,
            _instance(table_id),
            port,
            properties={"name": name, "protocol": str(PROTOCOL)},
            server=f"dog-{table_id}.local.",
            parsed_addresses=hosts[:_MOST_ADDRESSES],
        )
        # The id is random, so the second spent on probing for a namesake can be saved.
        await self._zeroconf.async_register_service(info, cooperating_responders=True)

    @contextlib.asynccontextmanager
    async def watch(self, on_change: Callable[[str, bool], None]) -> AsyncIterator[None]:
        """Reports each table's id, and whether it has come or gone."""

        def heard(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if found := _INSTANCE.fullmatch(name):
                on_change(found[1], state_change is not ServiceStateChange.Removed)

        async with AsyncServiceBrowser(
            self._zeroconf.zeroconf, _SERVICE, [heard], question_type=_QUESTIONS
        ):
            yield

    async def addresses_of(self, table_id: str, seconds: float) -> list[Address]:
        info = AsyncServiceInfo(_SERVICE, _instance(table_id))
        await info.async_request(self._zeroconf.zeroconf, seconds * 1000, _QUESTIONS)
        hosts = nearest_first(info.parsed_addresses(IPVersion.V4Only))[:_MOST_ADDRESSES]
        return [Address(host, info.port) for host in hosts] if info.port else []


NoNetwork = (OSError, RuntimeError, ZeroconfError)


@contextlib.asynccontextmanager
async def network(only: str | None = None) -> AsyncIterator[Network]:
    """Raises one of `NoNetwork`."""
    zeroconf = AsyncZeroconf([only] if only else InterfaceChoice.All, ip_version=IPVersion.V4Only)
    try:
        yield Network(zeroconf)
    finally:
        await asyncio.shield(zeroconf.async_close())


def _instance(table_id: str) -> str:
    return f"dog-{table_id}.{_SERVICE}"
