"""Closing the terminal, or `kill`: tell the table, keep the game, and be gone. And Ctrl+Z."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, nullcontext, suppress
from types import FrameType

from dog_tui.flows.launcher import Launcher

_GONE_WITHIN = 3.0  # Windows ends a program 5 seconds after its window is closed.

if sys.platform == "win32":
    import ctypes

    _HANG_UP = signal.SIGBREAK
    _WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN = 2, 5, 6

    @contextmanager
    def _closed_window_as_signal() -> Iterator[None]:
        """Windows calls the handler in a thread, and ends the process as soon as it returns."""

        def on_console_event(event: int) -> bool:
            if event not in (_WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN):
                return False
            signal.raise_signal(_HANG_UP)
            time.sleep(_GONE_WITHIN + 1)
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:
    _HANG_UP = signal.SIGHUP
    _closed_window_as_signal = nullcontext


@contextmanager
def handling_signals(launcher: Launcher) -> Iterator[None]:
    explanation = launcher.catalog("launch.no_suspending")
    with (
        leaving_on_signals(launcher.leave),
        _refusing_to_suspend(lambda: launcher.hosts_others, explanation),
    ):
        yield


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

    numbers = [_HANG_UP, signal.SIGTERM]
    # One that is ignored, as under nohup, stays so.
    taken = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    for number in taken:
        signal.signal(number, on_signal)
    try:
        with _closed_window_as_signal():
            yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _refusing_to_suspend(must_run: Callable[[], bool], explanation: str) -> Iterator[None]:
    """Ctrl+Z stops every thread, a table's too. The full screen reads it as an ordinary key."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGTSTP) is not signal.SIG_DFL:
        yield
        return

    def on_suspend(number: int, frame: FrameType | None) -> None:
        if must_run():
            with suppress(OSError):
                os.write(2, f"\n{explanation}\n".encode(sys.stderr.encoding, "replace"))
            return
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        signal.signal(number, on_suspend)

    signal.signal(signal.SIGTSTP, on_suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)


def _stop(status: int) -> None:
    """Raised inside the event loop, this cancels every task, which restores the terminal."""
    raise SystemExit(status)


def _forget_terminal() -> None:
    """Writing to a terminal that is gone would fail, in the middle of saying goodbye."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
