"""Long thoughts in a process of their own, since a thread would fight the screen for the GIL.

The worker's standard input is its lifeline: when the parent ends, however abruptly, the pipe
closes and the worker exits in mid-thought.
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


class _Sent(Enum):
    ITEM = auto()
    RESULT = auto()
    ERROR = auto()


class WorkerProcess:
    """Functions must be importable by name; arguments and results must pickle."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._turn = asyncio.Lock()

    async def run(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        results: list[T] = [result async for result in self._ask(function, args, False)]
        return results[0]

    def stream(self, function: Callable[[*Ts], Iterable[T]], *args: *Ts) -> AsyncGenerator[T]:
        """What a generator yields, as it does so. To stop early, use `contextlib.aclosing`."""
        return self._ask(function, args, True)

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.kill()
            with contextlib.suppress(OSError), worker:  # Closes the pipes and reaps it.
                pass

    async def _ask(self, function: object, args: object, streaming: bool) -> AsyncGenerator[Any]:
        question = pickle.dumps((function, args, streaming))
        async with self._turn:
            sent = _Sent.ITEM
            try:
                worker = self._worker = self._worker or _start_worker()
                sent, value = await asyncio.to_thread(_exchange, worker, question)
                while sent is _Sent.ITEM:
                    yield value
                    sent, value = await asyncio.to_thread(_exchange, worker, b"")
            except (OSError, EOFError, ValueError, pickle.PickleError) as error:
                raise WorkerError(str(error)) from error
            finally:
                if sent is _Sent.ITEM:  # It is dead, or busy with what nobody wants any more.
                    self.close()
        if sent is _Sent.ERROR:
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


def _exchange(worker: "subprocess.Popen[bytes]", question: bytes) -> tuple[_Sent, Any]:
    assert worker.stdin and worker.stdout
    worker.stdin.write(question)
    worker.stdin.flush()
    answer: tuple[_Sent, Any] = pickle.load(worker.stdout)
    return answer


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    questions: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                questions.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def answer(sent: _Sent, value: object) -> None:
        answers.write(pickle.dumps((sent, value)))
        answers.flush()

    if sys.platform != "win32":
        os.nice(5)  # Screens and the network come first.
    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, args, streaming = questions.get()
        try:
            result = function(*args)
            if streaming:
                for item in result:
                    answer(_Sent.ITEM, item)
            answer(_Sent.RESULT, None if streaming else result)
        except Exception as error:
            answer(_Sent.ERROR, error)
