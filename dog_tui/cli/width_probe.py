"""Asks the terminal itself how wide it draws characters."""

import os
import re
import select
import sys
from contextlib import suppress

from dog_tui.plain.key_mode import KeyMode

_ANSWER_TIMEOUT = 1.0
_COLUMN_REPORT = re.compile(rb"\x1b\[[0-9]+;([0-9]+)R")


def measure_widths(characters: str) -> dict[str, int]:
    """Draws each and asks where the cursor is. Empty if the terminal does not answer."""
    if not _can_ask():
        return {}
    mode, answers = KeyMode(sys.stdin), b""
    mode.enter()
    try:
        print("".join(f"\r{one}\x1b[6n" for one in characters), end="\r\x1b[K", flush=True)
        while len(columns := _COLUMN_REPORT.findall(answers)) < len(characters):
            ready = select.select([sys.stdin], [], [], _ANSWER_TIMEOUT)[0]
            if not ready or not (more := os.read(sys.stdin.fileno(), 1024)):
                return {}
            answers += more
    finally:
        mode.leave()
    return {one: int(column) - 1 for one, column in zip(characters, columns, strict=False)}


def _can_ask() -> bool:
    # On Windows the console would answer, and not the terminal that does the drawing.
    if sys.platform != "win32" and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        with suppress(OSError):
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return False
