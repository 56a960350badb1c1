"""Saves each outcome of the table, then sends its messages, in order."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from dog_net.host.persistence import GameStore
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import NoticeKind
from dog_net.protocol.framing import frame
from dog_net.protocol.messages import Bye, Notice, Report
from dog_net.table import TableOutput


class Outbox:
    def __init__(self, store: GameStore) -> None:
        self.channels: dict[int, Channel] = {}
        self._store = store
        self._waiting: list[TableOutput] = []
        self._flushing: asyncio.Task[None] | None = None
        self._warned: set[int] = set()

    def send(self, outcome: TableOutput) -> None:
        if outcome.records or outcome.outgoing or outcome.result:
            self._waiting.append(outcome)
            if not self._flushing or self._flushing.done():
                self._flushing = asyncio.create_task(self._flush())

    async def delivered(self) -> None:
        """Waits until all has gone out, so that nobody feeds the table faster than the disk."""
        if self._flushing:
            await asyncio.shield(self._flushing)

    async def _flush(self) -> None:
        while self._waiting:
            # Whatever has piled up during one write shares the next.
            outcomes, self._waiting = self._waiting, []
            if any(outcome.records or outcome.result for outcome in outcomes):
                await asyncio.to_thread(self._store.write, outcomes)
            self._deliver(outcomes)

    def _deliver(self, outcomes: Sequence[TableOutput]) -> None:
        frames_by_peer: defaultdict[int, list[bytes]] = defaultdict(list)
        leaving = set()
        for outcome in outcomes:
            for peer, message in outcome.outgoing:
                frames_by_peer[peer].append(frame(message))
                if isinstance(message, Report):
                    frames_by_peer[peer] += self._save_notices(peer)
                elif isinstance(message, Bye):
                    leaving.add(peer)
        self._warned &= self.channels.keys()
        for peer, frames in frames_by_peer.items():
            if channel := self.channels.get(peer):
                channel.send(b"".join(frames))
                if peer in leaving:
                    channel.finish()

    def _save_notices(self, peer: int) -> list[bytes]:
        """Tells each connection once that saving fails, and once that it works again."""
        failing = self._store.behind
        if failing == (peer in self._warned):
            return []
        if failing:
            self._warned.add(peer)
        else:
            self._warned.remove(peer)
        return [frame(Notice(NoticeKind.SAVE_FAILED if failing else NoticeKind.SAVING_AGAIN))]
