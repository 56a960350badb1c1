"""Asks the strongest bot for a hint, away from the event loop."""

import asyncio
from random import Random
from typing import TYPE_CHECKING

from dog_engine.bots import Advice, advise
from dog_engine.view import SeatView

if TYPE_CHECKING:
    from dog_net.thinker import Thinker


class Adviser:
    """Thinks about one position at a time, and about each only once."""

    def __init__(self) -> None:
        self._thinker: Thinker | None = None
        self._busy = asyncio.Lock()
        self._latest: tuple[SeatView, Advice] | None = None

    async def advice(self, view: SeatView) -> Advice:
        from dog_net.thinker import Thinker

        async with self._busy:
            if self._latest is None or self._latest[0] != view:
                self._thinker = self._thinker or Thinker()
                self._latest = view, await self._thinker.run(advise, view, Random(view.decision))
            return self._latest[1]

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()
