"""The page, as a guest's process has it: messages in and out, and whether anybody is looking."""

import asyncio
import os
from collections.abc import Callable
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
        self.on_presence: Callable[[], object] = lambda: None

    def send(self, message: ToPage) -> None:
        self._host.write(line_of(message))
        self._host.flush()

    def listen(self, receive: Callable[[ToProcess], object]) -> None:
        """From now on, and for good, the running loop gets every message after the first."""
        loop = asyncio.get_running_loop()

        def deliver(message: ToProcess) -> None:
            if isinstance(message, Attached | Gone):
                self.ticket = message.ticket if isinstance(message, Attached) else None
                self.on_presence()
            receive(message)

        def forward() -> None:
            while (message := self._arrived.get()) and not loop.is_closed():
                loop.call_soon_threadsafe(deliver, message)

        Thread(target=forward, daemon=True).start()
