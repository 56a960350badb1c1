"""Asks the bots for their moves, at a pace that people can follow."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from random import Random

from dog_engine.actions import Action
from dog_engine.bots import Level
from dog_engine.notation import action_text, parse_action
from dog_engine.view import SeatView
from dog_net.host.outbox import Outbox
from dog_net.host.worker_process import WorkerProcess
from dog_net.table import BotTurn, Table

Chooser = Callable[[Level, SeatView, Random], Action]

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # Otherwise a traceback would land on the player's screen.
_LONGEST_THOUGHT = 30.0


class BotRunner:
    def __init__(self, table: Table, post: Outbox, choose: Chooser) -> None:
        self._table = table
        self._post = post
        self._choose = choose
        self._thinker = WorkerProcess()
        self._stirred = asyncio.Event()

    def stir(self) -> None:
        """Something has changed at the table."""
        self._stirred.set()

    async def run(self) -> None:
        question, asked = None, 0.0
        try:
            while True:
                self._stirred.clear()
                turn = self._table.bot_turn()
                if turn is None:
                    await self._stirred.wait()
                    continue
                # All the gifts of one exchange share one pause.
                if question != (turn.match, turn.decision):
                    question, asked = (turn.match, turn.decision), time.monotonic()
                action = await self._think(turn)
                await self._pause(turn, asked)
                self._post.send(self._table.bot_acts(turn, action, time.monotonic()))
                await self._post.delivered()
        finally:
            self._thinker.close()

    async def _think(self, turn: BotTurn) -> Action | None:
        # The other levels answer in milliseconds, which is not worth a process.
        think = self._thinker.run if turn.level is Level.WOLF else asyncio.to_thread
        chance = self._table.bot_chance(turn)
        try:
            async with asyncio.timeout(_LONGEST_THOUGHT):
                action = await think(self._choose, turn.level, turn.view, chance)
            return parse_action(action_text(action))  # As a guest's would arrive.
        except Exception:
            _log.exception("the %s on seat %d failed", turn.level, turn.seat)
            return None

    async def _pause(self, turn: BotTurn, since: float) -> None:
        while turn == self._table.bot_turn():
            left = since + self._table.pace - time.monotonic()
            if left <= 0:
                return
            self._stirred.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._stirred.wait()
