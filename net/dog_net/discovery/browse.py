"""Announces and finds tables on the local network. Without a network, nothing is found.

mDNS only says where to ask. What is shown of a table comes from its greeting over TCP, since a
host that was killed stays in mDNS for many minutes.
"""

import asyncio
import contextlib
import importlib
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dog_net.protocol.adapters import changed_addresses
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.codes import Cause, Stage
from dog_net.protocol.connect import MISMATCHES, JoinError, dial
from dog_net.protocol.listen import EVERYWHERE
from dog_net.protocol.sanitize import clean_table_name

if TYPE_CHECKING:
    from dog_net.discovery.mdns import Network

log = logging.getLogger(__name__)

_CONFIRM_EVERY = 2.0
# An answer that was just given is repeated only after 1.2 s. A shorter lookup can miss every one.
_LOOKUP_TIMEOUT = 2.0
_MAX_TABLES = 64


@dataclass(frozen=True, slots=True)
class FoundTable:
    id: str
    name: str
    addresses: tuple[Address, ...]  # The one that answered comes first.
    version: str
    mismatch: Cause | None = None  # If set, the rest is unknown.
    stage: Stage = Stage.LOBBY
    seats: int = 0
    people: int = 0
    free: int = 0
    locked: bool = False


async def announce(
    table_id: str, name: str, bound: Address, on_status: Callable[[bool], None] = lambda _: None
) -> None:
    """Announces a table until cancelled. `on_status` hears after each try whether it worked."""
    if ":" in bound.host and bound.host != "::":
        on_status(False)  # We speak mDNS over IPv4 only.
        return
    only = None if bound.host in (EVERYWHERE, "::") else bound.host

    async def register(network: "Network") -> None:
        hosts = [only] if only else network.own_addresses or [LOOPBACK]
        await network.announce(table_id, name, hosts, bound.port)
        on_status(hosts[0] not in network.refused)
        await changed_addresses(network.own_addresses)

    await _on_every_network(register, only, lambda: on_status(False))


async def browse() -> AsyncGenerator[list[FoundTable]]:
    """The live tables, whenever they change. It never ends: use `contextlib.aclosing`."""
    watcher = _TableWatcher()
    watching = asyncio.create_task(_on_every_network(watcher.watch))
    try:
        while True:
            await watcher.changed.wait()
            watcher.changed.clear()
            yield sorted(watcher.tables.values(), key=lambda table: (table.name, table.id))
    finally:
        watching.cancel()
        await asyncio.wait([watching])


async def find_tables(seconds: float = 1.5) -> list[FoundTable]:
    await _load_mdns()  # The import does not count towards `seconds`.
    tables: list[FoundTable] = []
    async with contextlib.aclosing(browse()) as changes:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    tables = await anext(changes)
    return tables


async def locate(table_id: str) -> list[Address]:
    """The addresses that a table announces now."""
    await _load_mdns()
    from dog_net.discovery import mdns

    with contextlib.suppress(*mdns.NoNetwork):
        async with mdns.network() as network:
            return await network.addresses_of(table_id, _LOOKUP_TIMEOUT)
    return []


class _TableWatcher:
    def __init__(self) -> None:
        self.tables: dict[str, FoundTable] = {}
        self.changed = asyncio.Event()

    async def watch(self, network: "Network") -> None:
        followers: dict[str, asyncio.Task[None]] = {}

        def on_change(table_id: str, present: bool) -> None:
            if not present and table_id in followers:
                followers.pop(table_id).cancel()
            elif present and table_id not in followers:
                if len(followers) >= _MAX_TABLES:
                    # Made-up announcements must not crowd out a real one.
                    unconfirmed = [other for other in followers if other not in self.tables]
                    if not unconfirmed:
                        return
                    followers.pop(unconfirmed[0]).cancel()
                followers[table_id] = asyncio.create_task(self._follow(network, table_id))

        watching = asyncio.create_task(network.watch(on_change))
        try:
            await changed_addresses(network.own_addresses)
        finally:
            for task in (watching, *followers.values()):
                task.cancel()
            await asyncio.wait([watching])

    async def _follow(self, network: "Network", table_id: str) -> None:
        try:
            while True:
                addresses = await network.addresses_of(table_id, _CONFIRM_EVERY)
                self._update(table_id, await confirm(table_id, addresses))
                await asyncio.sleep(_CONFIRM_EVERY)
        finally:
            self._update(table_id, None)

    def _update(self, table_id: str, table: FoundTable | None) -> None:
        if table != self.tables.pop(table_id, None):
            self.changed.set()
        if table:
            self.tables[table_id] = table


async def confirm(table_id: str, addresses: list[Address]) -> FoundTable | None:
    """The table, if it answers at one of these addresses."""
    try:
        channel, greeting, answered, _ = await dial(addresses, table_id)
    except JoinError as error:
        if error.cause not in MISMATCHES:
            return None
        return FoundTable(table_id, addresses[0].host, (*addresses,), error.version, error.cause)
    assert answered
    channel.abort()
    return FoundTable(
        id=table_id,
        name=clean_table_name(greeting.name),
        addresses=tuple(dict.fromkeys([answered, *addresses])),
        version=clean_table_name(greeting.version),
        stage=greeting.stage,
        seats=greeting.seats,
        people=greeting.people,
        free=greeting.free,
        locked=greeting.salt is not None,
    )


async def _on_every_network(
    job: Callable[["Network"], Awaitable[None]],
    only: str | None = None,
    on_failure: Callable[[], None] = lambda: None,
) -> None:
    """Runs `job`, which returns when the interfaces change, again and again on the new ones."""
    await _load_mdns()
    from dog_net.discovery import mdns

    logged = ""
    while True:
        try:
            async with mdns.network(only) as network:
                await job(network)
        except mdns.NoNetwork as error:
            if repr(error) != logged:
                logged = repr(error)
                log.warning("tables are not announced or found: %s", logged)
            on_failure()
            await asyncio.sleep(_CONFIRM_EVERY)


async def _load_mdns() -> None:
    """In a thread, so that the screen stays alive meanwhile."""
    await asyncio.to_thread(importlib.import_module, "dog_net.discovery.mdns")
