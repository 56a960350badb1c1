"""Talking to another program: a question a line on standard input, an answer a line out."""

import sys
from collections.abc import Iterator

from dog_tui.language.input_decoding import read_lines


def questions() -> Iterator[str]:
    """Bytes that are not UTF-8 spoil only their own line, and a byte order mark spoils nothing."""
    for line in read_lines(sys.stdin.buffer, "utf-8") if sys.stdin else ():
        yield line.strip()


def answer(text: str) -> None:
    """Flushed, because the other program waits for it before it asks again."""
    print(text, flush=True)
