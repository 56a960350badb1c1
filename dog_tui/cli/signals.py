"""Closing the terminal, or `kill`: tell the table, keep the game, and be gone."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from types import FrameType

_GONE_WITHIN = 3.0


@contextmanager
def leaving_on_signals(leave: Callable[[], Coroutine[None, None, None]]) -> Iterator[None]:
    def on_signal(number: int, frame: FrameType | None) -> None:
        status = 128 + number
        # Nothing is lost by force either, since every move is on disk before anyone hears of it.
        last_resort = threading.Timer(_GONE_WITHIN, os._exit, [status])
        last_resort.daemon = True
        last_resort.start()
        if number != signal.SIGTERM:
            _forget_terminal()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            raise SystemExit(status) from None
        leaving = asyncio.run_coroutine_threadsafe(leave(), loop)
        leaving.add_done_callback(lambda _: loop.call_soon_threadsafe(_stop, status))

    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays so.
    taken = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    for number in taken:
        signal.signal(number, on_signal)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _stop(status: int) -> None:
    """Raised inside the event loop, this cancels every task, which restores the terminal."""
    raise SystemExit(status)


def _forget_terminal() -> None:
    """Writing to a terminal that is gone would fail, in the middle of saying goodbye."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
