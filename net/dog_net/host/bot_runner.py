"""Asks the bots for their moves, at a pace that people can follow."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from random import Random

from dog_engine.actions import Action
from dog_engine.bots import Level
from dog_engine.notation import action_text, parse_action
from dog_engine.view import SeatView
from dog_net.host.clock import AwakeClock
from dog_net.host.outbox import Outbox
from dog_net.table import BotTurn, Table
from dog_net.worker.process import WorkerProcess

Chooser = Callable[[Level, SeatView, Random], Action]

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # Otherwise a traceback would land on the player's screen.
_BOT_TIMEOUT = 30.0


class BotRunner:
    def __init__(self, table: Table, outbox: Outbox, clock: AwakeClock, choose: Chooser) -> None:
        self._table = table
        self._outbox = outbox
        self._clock = clock
        self._choose = choose
        self._worker = WorkerProcess()
        self._woken = asyncio.Event()

    def wake(self) -> None:
        """Call this whenever the table has changed."""
        self._woken.set()

    async def run(self) -> None:
        decision, started = None, 0.0
        try:
            while True:
                self._woken.clear()
                turn = self._table.bot_turn()
                if turn is None:
                    await self._woken.wait()
                    continue
                # All the gifts of one exchange share one pause.
                if decision != (turn.live, turn.decision):
                    decision, started = (turn.live, turn.decision), self._clock.now()
                action = await self._choose_action(turn)
                await self._pause(turn, started)
                self._outbox.send(self._table.bot_acts(turn, action, self._clock.now()))
                await self._outbox.delivered()
        finally:
            self._worker.close()

    async def _choose_action(self, turn: BotTurn) -> Action | None:
        # The other levels answer in milliseconds, which is not worth a process.
        run = self._worker.run if turn.level is Level.WOLF else asyncio.to_thread
        random = self._table.bot_random(turn)
        try:
            async with asyncio.timeout(_BOT_TIMEOUT):
                action = await run(self._choose, turn.level, turn.view, random)
            return parse_action(action_text(action))  # As a guest's would arrive.
        except Exception:
            _log.exception("the %s on seat %d failed", turn.level, turn.seat)
            return None

    async def _pause(self, turn: BotTurn, since: float) -> None:
        while turn == self._table.bot_turn() and not turn.overdue:
            left = since + self._table.pace - self._clock.now()
            if left <= 0:
                return
            self._woken.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._woken.wait()
