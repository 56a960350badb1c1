"""News that a client's user has yet to take."""

import asyncio
from collections import deque

from dog_net.guest import Heard
from dog_net.news import News

_CAPACITY = 4096


class Inbox:
    def __init__(self) -> None:
        self.owed = 0  # Requests whose answer the user has not seen.
        self._items: deque[Heard] = deque()
        self._ended = False
        self._changed = asyncio.Event()

    def put(self, heard: Heard, *, last: bool = False) -> None:
        self._items.append(heard)
        self._ended |= last
        self._changed.set()

    async def take(self) -> News | None:
        """None after the last."""
        while not self._items:
            if self._ended:
                return None
            await self._change()
        news, answers = self._items.popleft()
        self.owed -= answers
        self._changed.set()
        return news

    async def has_room(self) -> None:
        while len(self._items) >= _CAPACITY:
            await self._change()

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()
