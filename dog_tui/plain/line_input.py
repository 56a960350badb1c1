"""Where lines come from: a pipe, or a terminal on which they are edited."""

import asyncio
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO, TypeVar

from dog_tui.language.letters import keyboard_decoder, piped_line
from dog_tui.plain.key_mode import KeyMode
from dog_tui.plain.line_editor import ESCAPE_SEQUENCE, PROMPT, LineEditor

T = TypeVar("T")

LONGEST_LINE = 4096  # Bytes.


class LineInput:
    """Whole lines, from a pipe or from a terminal that edits them itself."""

    def __init__(self, source: TextIO, write: Callable[[str], None]) -> None:
        # Unbuffered: Python aborts at exit if a thread still holds the buffer's lock.
        self._stream: BinaryIO = getattr(source.buffer, "raw", source.buffer)
        self._decoder = keyboard_decoder(source.encoding)
        self._is_typed = source.isatty()
        self._write = write
        self._prompting = False

    async def read(self) -> str | None:
        """None at the end. Raises `NotUtf8`."""
        data = await _in_thread(self._read_line)
        self._prompting = False
        if not data:
            return None
        line = self._decoder.decode(data) if self._is_typed else piped_line(data)
        return ESCAPE_SEQUENCE.sub("", line)  # Up ends in an A, which is no Ace.

    def _read_line(self) -> bytes:
        """What lies past the longest line is dropped."""
        line = rest = self._stream.readline(LONGEST_LINE)
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = self._stream.readline(LONGEST_LINE)
            line = line.decode(errors="ignore").encode()  # The cut may have torn a character.
        return line

    def prompt(self) -> None:
        if not self._prompting:
            self._write(PROMPT)
            self._prompting = True

    def write_above(self, text: str) -> None:
        self._write("\n" * self._prompting + text)
        self._prompting = False

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For something else to read from the terminal."""
        yield

    def forget(self) -> None:
        """Leaves nothing for the next person to recall."""

    def close(self) -> None:
        """Gives the terminal back."""


class EditedInput(LineInput):
    """Single keys from a terminal. News goes above the half-typed line."""

    def __init__(
        self, source: TextIO, sink: TextIO, write: Callable[[str], None], mode: KeyMode
    ) -> None:
        super().__init__(source, write)
        self._sink = sink
        self._editor = LineEditor()
        self._mode = mode
        self._redraw: asyncio.Handle | None = None
        mode.enter()

    async def read(self) -> str | None:
        self._watch_for_resume()
        try:
            while (line := self._editor.next_line()) is None:
                self._draw()
                if not (keys := await _in_thread(lambda: self._stream.read(LONGEST_LINE))):
                    return None
                self._editor.feed(self._decoder.decode(keys))
        except EOFError:
            return None
        self._prompting = False
        self._write(self._editor.finish())
        return line

    def prompt(self) -> None:
        self._watch_for_resume()  # The first prompt shows before the first read begins.
        self._prompting = True
        self._draw()

    def write_above(self, text: str) -> None:
        self._write(self._editor.erase() + text)
        self._prompting = False
        if self._editor.text and not self._redraw:  # Once, after all the news.
            self._redraw = asyncio.get_running_loop().call_soon(self._draw)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._mode.leave()
        try:
            yield
        finally:
            self._mode.enter()

    def forget(self) -> None:
        self._editor.forget()

    def close(self) -> None:
        self._mode.leave()
        with suppress(OSError):
            self._write(self._editor.erase())

    def _draw(self) -> None:
        self._redraw = None
        self._prompting |= bool(self._editor.text)
        if self._prompting:
            self._write(self._editor.draw(terminal_width(self._sink)))

    def _watch_for_resume(self) -> None:
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, self._resume)

    def _resume(self) -> None:
        """After Ctrl+Z and `fg`, the shell has had the terminal."""
        self._mode.enter()
        self._write(self._editor.erase())
        self._draw()


def open_input(source: TextIO, sink: TextIO, write: Callable[[str], None]) -> LineInput:
    if source.isatty() and sink.isatty() and (mode := KeyMode(source)).available:
        return EditedInput(source, sink, write, mode)
    return LineInput(source, write)


def terminal_width(terminal: TextIO) -> int:
    """The real one. An exported COLUMNS counts only where the terminal does not know."""
    with suppress(OSError):
        if columns := os.get_terminal_size(terminal.fileno()).columns:
            return columns
    return shutil.get_terminal_size().columns


async def _in_thread(read: Callable[[], T]) -> T | None:
    """Only a thread can wait for input on Windows, and only a daemon lets us exit meanwhile."""
    loop = asyncio.get_running_loop()
    results: asyncio.Queue[T | None] = asyncio.Queue()

    def work() -> None:
        result = None
        with suppress(OSError, ValueError):
            result = read()
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(results.put_nowait, result)

    threading.Thread(target=work, daemon=True).start()
    return await results.get()
