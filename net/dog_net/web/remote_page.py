"""The page, as a guest's process has it: messages in and out, and whether anybody is looking."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

import msgspec

from dog_net.guest.startup import start_child
from dog_net.web.messages import Attached, Gone, ToPage, ToProcess, line_of

_DECODER: msgspec.json.Decoder[ToProcess] = msgspec.json.Decoder(ToProcess)


class RemotePage:
    def __init__(self) -> None:
        """Starts the process as a guest's, and takes over its standard input and output."""
        self._arrived: SimpleQueue[ToProcess] = SimpleQueue()
        self.details = start_child(lambda line: self._arrived.put(_DECODER.decode(line)))
        self._host = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # A stray `print` goes to the host's log.
        first = self._arrived.get()
        assert isinstance(first, Attached)
        self.first = first
        self.ticket: str | None = first.ticket  # None while the phone is gone.
        # Awaited after each change of `ticket`. Inputs wait for it, so that none comes too early.
        self.on_presence: Callable[[], Awaitable[None]] | None = None

    def send(self, message: ToPage) -> None:
        self._host.write(line_of(message))
        self._host.flush()

    def listen(self, receive: Callable[[ToProcess], object]) -> None:
        """From now on, and for good, the running loop gets every message after the first."""
        loop = asyncio.get_running_loop()

        async def deliver(message: ToProcess) -> None:
            receive(message)
            if isinstance(message, Attached | Gone):
                self.ticket = message.ticket if isinstance(message, Attached) else None
                if self.on_presence:
                    await self.on_presence()

        def forward() -> None:
            with suppress(RuntimeError, CancelledError):  # The loop has closed.
                while True:
                    message = self._arrived.get()
                    asyncio.run_coroutine_threadsafe(deliver(message), loop).result()

        Thread(target=forward, daemon=True).start()
