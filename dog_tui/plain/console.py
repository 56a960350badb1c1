"""Lines in and lines out, at a terminal or through pipes, on any system."""

import asyncio
import errno
import getpass
import os
import signal
import sys
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from dog_net.protocol.sanitize import clean
from dog_tui.language.catalog import Catalog
from dog_tui.language.letters import NotUtf8, spelled_out
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.plain.line_editor import PROMPT
from dog_tui.plain.line_input import LONGEST_LINE, open_input, terminal_width
from dog_tui.settings.model import SettingsStore
from dog_tui.story.paragraphs import joined

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The only escape codes here: nothing else hides a hand.
_DUMB_SCREEN = 100  # Lines.


class EndOfInput(Exception):
    pass


class Console:
    def __init__(self, store: SettingsStore, source: TextIO, sink: TextIO) -> None:
        self.store = store
        self.interactive = source.isatty()
        self.latest = ""  # The last line written.
        self.has_refused_input = False
        self._lines_read = 0
        self._sink = sink
        self._input = open_input(source, sink, self._write)
        self._upcoming: asyncio.Future[str | None] | None = None

    @property
    def catalog(self) -> Catalog:
        return Catalog(self.store.settings.language)

    def say(self, *texts: str) -> None:
        """A terminal gets whole words; a pipe gets a paragraph a line."""
        width = max(terminal_width(self._sink) - 1, 10) if self._sink.isatty() else 0
        for text in map(self._writable, texts):
            self.say_exactly(textwrap.fill(text, width, break_on_hyphens=False) if width else text)

    def say_exactly(self, text: str) -> None:
        """For a line that is to be copied, or read by a script."""
        self._input.write_above(self._writable(text) + "\n")
        self.latest = text

    def tell(self, lines: Iterable[TextLine]) -> None:
        for paragraph in joined(lines):
            if paragraph.tone is Tone.CHAPTER:
                self.say("")
            self.say(paragraph.text)

    def prompt(self) -> None:
        if self.interactive:
            self._input.prompt()

    def ring(self) -> None:
        if self._sink.isatty() and os.environ.get("TERM") != "dumb":
            self._write("\a")

    def wipe(self) -> bool:
        """Empties a terminal's screen, scrollback and history of lines. False for a pipe."""
        if not self._sink.isatty():
            return False
        self._input.forget()
        is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
        self._input.write_above("\n" * _DUMB_SCREEN if is_dumb else _WIPE)
        return True

    def upcoming(self) -> asyncio.Future[str | None]:
        """The next line, or None at the end. It stays the next until it is taken."""
        if self._upcoming is None:
            self._upcoming = asyncio.create_task(self._read())
        return self._upcoming

    def take(self) -> str:
        """The line that has arrived. Raises `EndOfInput`."""
        line = self.upcoming().result()
        if line is None:
            raise EndOfInput
        self._upcoming = None
        if not self.interactive:
            self.say_exactly(PROMPT + line)
        return line

    async def ask(self, *question: str) -> str:
        self.say(*question)
        self.prompt()
        await asyncio.wait([self.upcoming()])
        return self.take()

    def ask_secret(self, question: str) -> str:
        """Only at a terminal."""
        # This blocks the event loop, whose own handler would keep Ctrl+C waiting.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with self._input.paused():
                return getpass.getpass(self._writable(question) + " ")
        except (EOFError, UnicodeError):
            raise EndOfInput from None
        finally:
            signal.signal(signal.SIGINT, handler)

    def close(self) -> None:
        self._input.close()

    async def _read(self) -> str | None:
        while True:
            self._lines_read += 1
            try:
                line = await self._input.read()
            except NotUtf8:
                self.has_refused_input = True
                refusal = self.catalog("plain.not_utf8", line=self._lines_read)
                print(f"dog-tui: {refusal}", file=sys.stderr)
            else:
                return line and clean(line, LONGEST_LINE)

    def _write(self, text: str) -> None:
        try:
            self._sink.write(text)
            self._sink.flush()
        except OSError as error:
            # So Windows reports a closed pipe, and a terminal that it is gone.
            if error.errno in (errno.EINVAL, errno.EIO):
                raise BrokenPipeError from error
            raise

    def _writable(self, text: str) -> str:
        if not self.store.settings.ascii:
            with suppress(UnicodeError):
                text.encode(self._sink.encoding)
                return text
        return spelled_out(text).encode("ascii", "replace").decode()
