"""Asks the strongest bot for a hint, away from the event loop."""

import asyncio
from random import Random

from dog_engine.bots import Advice, advise
from dog_engine.view import SeatView
from dog_net.host.worker_process import WorkerError, WorkerProcess


class Adviser:
    """Thinks about one position at a time, and about each only once."""

    def __init__(self) -> None:
        self._thinker = WorkerProcess()
        self._busy = asyncio.Lock()
        self._latest: tuple[SeatView, Advice] | None = None

    async def advice(self, view: SeatView) -> Advice:
        async with self._busy:
            if self._latest is None or self._latest[0] != view:
                self._latest = view, await self._think(view)
            return self._latest[1]

    def close(self) -> None:
        self._thinker.close()

    async def _think(self, view: SeatView) -> Advice:
        try:
            return await self._thinker.run(advise, view, Random(view.decision))
        except WorkerError:  # A thread makes the screen sluggish, but that beats no hint.
            return await asyncio.to_thread(advise, view, Random(view.decision))
