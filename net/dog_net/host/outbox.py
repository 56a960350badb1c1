"""The way out of a table. Outcomes leave in order, and each is on disk before anyone hears it."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from dog_net.host.persistence import GameStore
from dog_net.protocol.codes import NoticeKind
from dog_net.protocol.framing import frame
from dog_net.protocol.messages import Bye, Notice, Report
from dog_net.table import Outcome
from dog_net.transport.channel import Channel


class Outbox:
    def __init__(self, keeper: GameStore) -> None:
        self.channels: dict[int, Channel] = {}
        self._keeper = keeper
        self._waiting: list[Outcome] = []
        self._round: asyncio.Task[None] | None = None
        self._warned: set[int] = set()

    def send(self, outcome: Outcome) -> None:
        if any(outcome):
            self._waiting.append(outcome)
            if not self._round or self._round.done():
                self._round = asyncio.create_task(self._do_round())

    async def delivered(self) -> None:
        """Waits until all has gone out, so that nobody feeds the table faster than the disk."""
        if self._round:
            await asyncio.shield(self._round)

    async def _do_round(self) -> None:
        while self._waiting:
            # Whatever has piled up during one write shares the next.
            outcomes, self._waiting = self._waiting, []
            if self._keeper.has_work(outcomes):
                await asyncio.to_thread(self._keeper.store, outcomes)
            self._deliver(outcomes)
            if any(outcome.ending for outcome in outcomes):
                await asyncio.to_thread(self._keeper.tidy)

    def _deliver(self, outcomes: Sequence[Outcome]) -> None:
        parcels: defaultdict[int, list[bytes]] = defaultdict(list)
        leaving = set()
        for outcome in outcomes:
            for peer, message in outcome.letters:
                parcels[peer].append(frame(message))
                if isinstance(message, Report):
                    parcels[peer] += self._word_on_saving(peer)
                elif isinstance(message, Bye):
                    leaving.add(peer)
        self._warned &= self.channels.keys()
        for peer, frames in parcels.items():
            if channel := self.channels.get(peer):
                channel.send(b"".join(frames))
                if peer in leaving:
                    channel.hang_up()

    def _word_on_saving(self, peer: int) -> list[bytes]:
        """Everyone hears once that saving fails, latecomers too, and once that it works again."""
        failing = self._keeper.behind
        if failing == (peer in self._warned):
            return []
        self._warned ^= {peer}
        return [frame(Notice(NoticeKind.SAVE_FAILED if failing else NoticeKind.SAVING_AGAIN))]
