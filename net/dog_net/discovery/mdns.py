"""A thin wrapper around zeroconf. That is slow to import, so `browse` loads this on demand."""

import asyncio
import contextlib
import logging
import re
from collections.abc import AsyncIterator, Callable

from zeroconf import DNSQuestionType, IPVersion, ServiceStateChange
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from dog_net.protocol.adapters import Adapter, list_adapters, nearest_first
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.messages import PROTOCOL

log = logging.getLogger(__name__)

_SERVICE = "_dog-tui._tcp.local."
# A table's own name could hold anything, and DNS labels cannot.
_INSTANCE = re.compile(rf"dog-([0-9a-f]{{16}})\.{re.escape(_SERVICE)}")
_MAX_ADDRESSES = 8
_ASK_AGAIN_AFTER = 4.0


class Network:
    """mDNS on the interfaces that were there when it was opened.

    Each question is asked in two ways. On the shared port it asks for a multicast answer, since
    a direct one often reaches the wrong one of two programs there. But a host holds a multicast
    answer back for a second after its last, so a port of my own asks for a direct one too.
    """

    def __init__(
        self, shared: AsyncZeroconf, own: AsyncZeroconf, adapters: list[Adapter], refused: list[str]
    ) -> None:
        self.own_addresses = [adapter.address for adapter in adapters]
        self.refused = refused  # Those of them on which mDNS does not work.
        self._adapters = adapters
        self._shared = shared
        self._askers = [(shared.zeroconf, DNSQuestionType.QM), (own.zeroconf, DNSQuestionType.QU)]

    async def announce(self, table_id: str, name: str, hosts: list[str], port: int) -> None:
        info = AsyncServiceInfo(
            _SERVICE,
            _instance(table_id),
            port,
            properties={"name": name, "protocol": str(PROTOCOL)},
            server=f"dog-{table_id}.local.",
            parsed_addresses=hosts[:_MAX_ADDRESSES],
        )
        # The id is random, so the second spent on probing for a namesake can be saved.
        await self._shared.async_register_service(info, cooperating_responders=True)

    async def watch(self, on_change: Callable[[str, bool], None]) -> None:
        """Until cancelled, reports each table's id, and whether it is there. It may repeat itself.

        A browser soon stops asking, and would miss a host whose announcements were lost. So new
        ones take its place.
        """

        def on_service(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if found := _INSTANCE.fullmatch(name):
                on_change(found[1], state_change is not ServiceStateChange.Removed)

        while True:
            async with contextlib.AsyncExitStack() as browsers:
                for zeroconf, question in self._askers:
                    browser = AsyncServiceBrowser(
                        zeroconf, _SERVICE, [on_service], question_type=question
                    )
                    await browsers.enter_async_context(browser)
                await asyncio.sleep(_ASK_AGAIN_AFTER)

    async def addresses_of(self, table_id: str, seconds: float) -> list[Address]:
        infos = [AsyncServiceInfo(_SERVICE, _instance(table_id)) for _ in self._askers]
        asking = [
            asyncio.create_task(info.async_request(zeroconf, seconds * 1000, question))
            for info, (zeroconf, question) in zip(infos, self._askers, strict=True)
        ]
        try:
            for answered in asyncio.as_completed(asking):
                if await answered:
                    break
        finally:
            for task in asking:
                task.cancel()
        found = [
            Address(host, info.port)
            for info in infos
            if info.port
            for host in nearest_first(info.parsed_addresses(IPVersion.V4Only), self._adapters)
        ]
        return list(dict.fromkeys(found))[:_MAX_ADDRESSES]


NoNetwork = (OSError, RuntimeError, ZeroconfError)


@contextlib.asynccontextmanager
async def network(only: str | None = None) -> AsyncIterator[Network]:
    """Raises one of `NoNetwork`, unless at least one interface works."""
    adapters = await asyncio.to_thread(list_adapters)
    wanted = [only] if only else [*(adapter.address for adapter in adapters), LOOPBACK]
    wanted = list(dict.fromkeys(wanted))
    usable = wanted
    try:
        shared, own = await _open(wanted)
    except NoNetwork:
        # zeroconf gives up on every interface when one of them raises.
        errors = {address: await _error_on(address) for address in wanted}
        if not (usable := [address for address in wanted if errors[address] is None]):
            raise
        for address, error in errors.items():
            if error is not None:
                log.warning("tables are not announced or found on %s: %r", address, error)
        shared, own = await _open(usable)
    try:
        yield Network(shared, own, adapters, [one for one in wanted if one not in usable])
    finally:
        await _close(shared, own)


async def _open(addresses: list[str]) -> tuple[AsyncZeroconf, AsyncZeroconf]:
    """One on the shared port, and one on a port of its own."""
    shared = AsyncZeroconf(addresses, unicast=False, ip_version=IPVersion.V4Only)
    try:
        return shared, AsyncZeroconf(addresses, unicast=True, ip_version=IPVersion.V4Only)
    except NoNetwork:
        await _close(shared)
        raise


async def _close(*opened: AsyncZeroconf) -> None:
    # If the loop ends first, nobody is left to take an exception, and asyncio would print it.
    closing = (zeroconf.async_close() for zeroconf in opened)
    await asyncio.shield(asyncio.gather(*closing, return_exceptions=True))


async def _error_on(address: str) -> Exception | None:
    try:
        await _close(*await _open([address]))
    except NoNetwork as error:
        return error
    return None


def _instance(table_id: str) -> str:
    return f"dog-{table_id}.{_SERVICE}"
