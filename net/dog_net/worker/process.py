"""The caller's end: starts a worker, sends it calls and awaits its replies."""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncGenerator, Callable, Iterable
from typing import Any, TypeVar, TypeVarTuple

from dog_net.worker.loop import ReplyKind, serve

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class WorkerError(Exception):
    """The worker could not be started, or has died. The next call starts another."""


class WorkerProcess:
    """Functions must be importable by name; arguments and results must pickle."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._lock = asyncio.Lock()

    async def run(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        results: list[T] = [result async for result in self._call(function, args, False)]
        return results[0]

    async def run_or_fall_back(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        """Where no worker will run, a thread makes the screen sluggish, but gives an answer."""
        try:
            return await self.run(function, *args)
        except WorkerError:
            return await asyncio.to_thread(function, *args)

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
            kind = ReplyKind.ITEM
            try:
                worker = self._worker = self._worker or _start_worker()
                kind, value = await asyncio.to_thread(_exchange, worker, call)
                while kind is ReplyKind.ITEM:
                    yield value
                    kind, value = await asyncio.to_thread(_exchange, worker, b"")
            except (OSError, EOFError, ValueError, pickle.PickleError) as error:
                raise WorkerError(str(error)) from error
            finally:
                if kind is ReplyKind.ITEM:  # It is dead, or busy with what nobody wants any more.
                    self.close()
        if kind is ReplyKind.ERROR:
            raise value
        if not streaming:
            yield value


def _start_worker() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {serve.__module__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        start_new_session=True,  # Ctrl+C is for the parent to handle.
    )


def _exchange(worker: "subprocess.Popen[bytes]", call: bytes) -> tuple[ReplyKind, Any]:
    assert worker.stdin and worker.stdout
    worker.stdin.write(call)
    worker.stdin.flush()
    reply: tuple[ReplyKind, Any] = pickle.load(worker.stdout)
    return reply
