"""News that a client's user has yet to take."""

import asyncio
from collections import deque

from dog_net.client.events import ClientEvent, Update
from dog_net.client.protocol import Received

_CAPACITY = 16_000  # News and events: several games' worth.


class EventQueue:
    def __init__(self) -> None:
        self.owed = 0  # Requests whose answer the user has not seen.
        self._items: deque[Received] = deque()
        self._load = 0
        self._ended = False
        self._changed = asyncio.Event()

    def put(self, heard: Received, *, last: bool = False) -> None:
        self._items.append(heard)
        self._load += _weight(heard.news)
        self._ended |= last
        self._changed.set()

    async def take(self) -> ClientEvent | None:
        """None after the last."""
        while not self._items:
            if self._ended:
                return None
            await self._change()
        news, answers = self._items.popleft()
        self._load -= _weight(news)
        self.owed -= answers
        self._changed.set()
        return news

    async def has_room(self) -> None:
        while self._load >= _CAPACITY:
            await self._change()

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()


def _weight(news: ClientEvent) -> int:
    return 1 + len(news.events) if isinstance(news, Update) else 1
