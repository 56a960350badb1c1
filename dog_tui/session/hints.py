"""Asks the strongest bot for a hint, away from the event loop."""

import asyncio
from random import Random

from dog_engine.bots import Advice, advise
from dog_engine.view import SeatView
from dog_net.worker.process import WorkerError, WorkerProcess


class HintWorker:
    """Computes one hint at a time, and keeps the latest."""

    def __init__(self) -> None:
        self._worker = WorkerProcess()
        self._busy = asyncio.Lock()
        self._latest: tuple[SeatView, Advice] | None = None

    async def advice(self, view: SeatView) -> Advice:
        async with self._busy:
            if self._latest is None or self._latest[0] != view:
                self._latest = view, await self._compute(view)
            return self._latest[1]

    def close(self) -> None:
        self._worker.close()

    async def _compute(self, view: SeatView) -> Advice:
        try:
            return await self._worker.run(advise, view, Random(view.decision))
        except WorkerError:  # A thread makes the screen sluggish, but that beats no hint.
            return await asyncio.to_thread(advise, view, Random(view.decision))
