"""An event loop on a thread of its own, so that a terminal that blocks cannot stop a table."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from dog_net.protocol import event_loop

T = TypeVar("T")


class LoopThread:
    def __init__(self) -> None:
        started: concurrent.futures.Future[asyncio.AbstractEventLoop] = concurrent.futures.Future()
        self._stopping = asyncio.Event()

        async def serve() -> None:
            started.set_result(asyncio.get_running_loop())
            await self._stopping.wait()

        threading.Thread(target=lambda: event_loop.run(serve()), name="table", daemon=True).start()
        self._loop = started.result()

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Awaits `work` on the thread's loop. Cancelling the caller cancels it there."""
        if asyncio.get_running_loop() is self._loop:
            return await work
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
