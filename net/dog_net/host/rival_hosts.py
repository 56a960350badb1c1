"""Finds another host of the same table, and decides which of the two gives way.

Both hosts apply the same rule to the same two standings, so at most one of them yields.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple

from dog_net.client.takeover_standby import Moved
from dog_net.discovery import locate
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.connect import JoinError, dial
from dog_net.protocol.messages import Standing, Successor
from dog_net.protocol.tokens import derived_token, token_for
from dog_net.table import Origin, Table, TableOutput
from dog_net.table.save_format import Hosted

_PROBE_TIMEOUT = 1.0


class TableMoved(Exception):
    """A guest has carried this saved table on."""

    def __init__(self, moved: Moved) -> None:
        super().__init__(f"the table has moved to {moved.address}")
        self.moved = moved


class Claim(NamedTuple):
    """One host's claim to a table."""

    key: str
    lineage: tuple[str, ...]
    standing: Standing

    @property
    def rank(self) -> tuple[Standing, int, str]:
        """Among equals the earlier host wins, since it still has the hands that were dealt."""
        return self.standing, -len(self.lineage), self.key


class Rival(NamedTuple):
    claim: Claim
    address: Address


def gives_way(mine: Claim, theirs: Claim) -> bool:
    """A host with guests never yields by itself to one of its guests, who could simply lie."""
    if mine.standing.committed or (mine.standing.has_guests and mine.key in theirs.lineage):
        return False
    return mine.rank < theirs.rank


async def find_rival(
    table_id: str, candidates: Collection[Successor], *, ask_mdns: bool = False
) -> Rival | None:
    """The strongest host of this table that has the key of one of the candidates."""
    keys, found = {candidate.key for candidate in candidates}, []

    async def probe(address: Address) -> None:
        with contextlib.suppress(JoinError):
            channel, greeting, _, key = await dial([address], table_id)
            channel.abort()
            if key and key in keys and greeting.standing:
                found.append(Rival(Claim(key, greeting.lineage, greeting.standing), address))

    async def probe_announced() -> None:
        await asyncio.gather(*map(probe, await locate(table_id)))

    probes: list[Awaitable[None]] = [
        probe(each) for each in {Address(c.host, c.port) for c in candidates}
    ]
    if candidates and ask_mdns:
        probes.append(probe_announced())
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_PROBE_TIMEOUT):
            await asyncio.gather(*probes)
    return max(found, key=lambda rival: rival.claim.rank, default=None)


class RivalWatch:
    def __init__(self, table: Table, key: str, hosted: Hosted) -> None:
        self.rival: Rival | None = None  # While the table is split.
        self._table = table
        self._key = key
        self._hosted = hosted

    async def find_new_host(self, *, ask_mdns: bool) -> Moved | None:
        """Before a save is resumed: the way to a host that has more right to the table."""
        rival = await find_rival(self._table.id, self._candidates(), ask_mdns=ask_mdns)
        return self.way_to(rival) if rival and gives_way(self._claim(), rival.claim) else None

    async def until_outranked(self, publish: Callable[[TableOutput], None]) -> Rival:
        """Meanwhile tells the table whenever it is split."""
        while True:
            await asyncio.sleep(limits.RIVAL_CHECK)
            rival = await find_rival(self._table.id, self._candidates())
            if rival and gives_way(self._claim(), rival.claim):
                return rival
            split = rival is not None and not gives_way(rival.claim, self._claim())
            if split != (self.rival is not None):
                publish(self._table.note_split(split, time.monotonic()))
            self.rival = rival if split else None

    def way_to(self, rival: Rival) -> Moved:
        """How the people at this host's terminal get their seats at the rival."""
        table, (key, lineage, _) = self._table, rival.claim

        def token(origin: Origin, token_digest: str) -> str | None:
            if self._key in lineage:
                return derived_token(token_digest, [*lineage[lineage.index(self._key) + 1 :], key])
            if origin is Origin.HOST:
                return token_for(self._hosted.known_hosts, key, lineage, vouched=True)
            return None

        tokens = tuple((name, token(origin, each)) for name, origin, each in table.local_players())
        events = tuple(table.public_events())
        return Moved(table.id, rival.address, key, tokens, table.standing.game, events)

    def _claim(self) -> Claim:
        return Claim(self._key, self._hosted.lineage, self._table.standing)

    def _candidates(self) -> list[Successor]:
        """Whoever could be hosting the table, and is not sitting at it here."""
        here = {self._key, *(offer.key for offer in self._table.offers(connected=True))}
        known = (*self._hosted.rivals, *self._table.offers(connected=False))
        return [candidate for candidate in known if candidate.key not in here]
