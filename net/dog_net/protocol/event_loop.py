"""The event loop on which hosts and guests run.

Windows' default loop closes a listener for good after one connection that is reset on arrival,
stops reading a UDP socket after one error, and leaves Nagle's delay on. The selector loop, which
every other system uses anyway, does none of that.
"""

import asyncio
import concurrent.futures
import signal
import socket
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        if sys.platform == "win32" and threading.current_thread() is threading.main_thread():
            return runner.run(_waking_on_signals(main))
        return runner.run(main)


async def _waking_on_signals(main: Coroutine[Any, Any, T]) -> T:
    """On Windows a signal does not interrupt `select`, so Ctrl+C would wait for the next event."""
    loop = asyncio.get_running_loop()
    reader, writer = socket.socketpair()

    def drain() -> None:
        with suppress(OSError):
            reader.recv(4096)

    with reader, writer:
        reader.setblocking(False)
        writer.setblocking(False)
        loop.add_reader(reader, drain)
        before = signal.set_wakeup_fd(writer.fileno())
        try:
            return await main
        finally:
            signal.set_wakeup_fd(before)
            loop.remove_reader(reader)


class LoopThread:
    """A loop on a thread of its own, so that a terminal that blocks cannot stop a table."""

    def __init__(self) -> None:
        started: concurrent.futures.Future[asyncio.AbstractEventLoop] = concurrent.futures.Future()
        self._stopping = asyncio.Event()

        async def serve() -> None:
            started.set_result(asyncio.get_running_loop())
            await self._stopping.wait()

        threading.Thread(target=lambda: run(serve()), name="table", daemon=True).start()
        self._loop = started.result()

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Awaits `work` on the thread's loop. Cancelling the caller cancels it there."""
        if asyncio.get_running_loop() is self._loop:
            return await work
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
