"""Runs slow functions in a worker process, since a thread would hold the screen's GIL.

When the parent ends, however abruptly, the worker's standard input closes and it exits at once.
"""

import asyncio
import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import AsyncGenerator, Callable, Iterable
from enum import Enum, auto
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class WorkerError(Exception):
    """The worker could not be started, or has died. The next call starts another."""


class _ReplyKind(Enum):
    ITEM = auto()
    RESULT = auto()
    ERROR = auto()


class WorkerProcess:
    """Functions must be importable by name; arguments and results must pickle."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._lock = asyncio.Lock()

    async def run(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        results: list[T] = [result async for result in self._call(function, args, False)]
        return results[0]

    def stream(self, function: Callable[[*Ts], Iterable[T]], *args: *Ts) -> AsyncGenerator[T]:
        """What a generator yields, as it does so. To stop early, use `contextlib.aclosing`."""
        return self._call(function, args, True)

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.kill()
            with contextlib.suppress(OSError), worker:  # Closes the pipes and reaps it.
                pass

    async def _call(self, function: object, args: object, streaming: bool) -> AsyncGenerator[Any]:
        call = pickle.dumps((function, args, streaming))
        async with self._lock:
            kind = _ReplyKind.ITEM
            try:
                worker = self._worker = self._worker or _start_worker()
                kind, value = await asyncio.to_thread(_exchange, worker, call)
                while kind is _ReplyKind.ITEM:
                    yield value
                    kind, value = await asyncio.to_thread(_exchange, worker, b"")
            except (OSError, EOFError, ValueError, pickle.PickleError) as error:
                raise WorkerError(str(error)) from error
            finally:
                if kind is _ReplyKind.ITEM:  # It is dead, or busy with what nobody wants any more.
                    self.close()
        if kind is _ReplyKind.ERROR:
            raise value
        if not streaming:
            yield value


def _start_worker() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        start_new_session=True,  # Ctrl+C is for the parent to handle.
    )


def _exchange(worker: "subprocess.Popen[bytes]", call: bytes) -> tuple[_ReplyKind, Any]:
    assert worker.stdin and worker.stdout
    worker.stdin.write(call)
    worker.stdin.flush()
    reply: tuple[_ReplyKind, Any] = pickle.load(worker.stdout)
    return reply


def _serve() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def read_calls() -> None:
        try:
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def reply(kind: _ReplyKind, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    if sys.platform != "win32":
        os.nice(5)  # Screens and the network come first.
    threading.Thread(target=read_calls, daemon=True).start()
    while True:
        function, args, streaming = calls.get()
        try:
            result = function(*args)
            if streaming:
                for item in result:
                    reply(_ReplyKind.ITEM, item)
            reply(_ReplyKind.RESULT, None if streaming else result)
        except Exception as error:
            reply(_ReplyKind.ERROR, error)
