"""A bounded queue of the events that a client's user has yet to take."""

import asyncio
from collections import deque

from dog_net.client.events import ClientEvent, Update
from dog_net.client.protocol import Received

_CAPACITY = 16_000  # Client events and the game events in them: several games' worth.


class EventQueue:
    def __init__(self) -> None:
        self.pending_answers = 0  # Requests whose answer the user has not seen.
        self._items: deque[Received] = deque()
        self._load = 0
        self._ended = False
        self._changed = asyncio.Event()

    def put(self, received: Received, *, last: bool = False) -> None:
        self._items.append(received)
        self._load += _weight(received.event)
        self._ended |= last
        self._changed.set()

    async def take(self) -> ClientEvent | None:
        """None after the last."""
        while not self._items:
            if self._ended:
                return None
            await self._change()
        event, answered = self._items.popleft()
        self._load -= _weight(event)
        self.pending_answers -= len(answered)
        self._changed.set()
        return event

    async def wait_for_space(self) -> None:
        while self._load >= _CAPACITY:
            await self._change()

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()


def _weight(event: ClientEvent) -> int:
    return 1 + len(event.events) if isinstance(event, Update) else 1
