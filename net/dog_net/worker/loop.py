"""The worker's end. It leaves asyncio and the host unimported, to save memory.

When the parent ends, however abruptly, the worker's standard input closes and it exits at once.
"""

import os
import pickle
import queue
import sys
import threading
from enum import Enum, auto
from typing import Any


class ReplyKind(Enum):
    ITEM = auto()
    RESULT = auto()
    ERROR = auto()


def serve() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def read_calls() -> None:
        try:
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def reply(kind: ReplyKind, value: object) -> None:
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
                    reply(ReplyKind.ITEM, item)
            reply(ReplyKind.RESULT, None if streaming else result)
        except Exception as error:
            reply(ReplyKind.ERROR, error)
