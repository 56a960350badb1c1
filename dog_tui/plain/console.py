"""Lines in and lines out, at a terminal or through pipes, on any system."""

import asyncio
import codecs
import errno
import getpass
import os
import shutil
import signal
import textwrap
import threading
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from dog_net.protocol.sanitize import clean
from dog_tui.i18n.catalog import SPELLED_OUT, Catalog
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.settings.model import SettingsStore

_LONGEST_LINE = 4096  # Bytes. The rest of a longer one is dropped.
_PROMPT = "> "


class EndOfInput(Exception):
    pass


class Console:
    def __init__(self, store: SettingsStore, source: TextIO, sink: TextIO) -> None:
        self.store = store
        self.interactive = source.isatty()
        self.latest = ""  # The last line written.
        self._source, self._sink = source, sink
        self._upcoming: asyncio.Future[str | None] | None = None
        self._prompting = False

    @property
    def catalog(self) -> Catalog:
        return Catalog(self.store.settings.language)

    def say(self, *texts: str) -> None:
        """A terminal gets whole words; a pipe gets a paragraph a line."""
        width = max(shutil.get_terminal_size().columns - 1, 10) if self._sink.isatty() else 0
        for text in map(self._writable, texts):
            self.say_exactly(textwrap.fill(text, width, break_on_hyphens=False) if width else text)

    def say_exactly(self, text: str) -> None:
        """For a line that is to be copied, or read by a script."""
        self._write("\n" * self._prompting + self._writable(text) + "\n")
        self._prompting, self.latest = False, text

    def tell(self, lines: Iterable[TextLine]) -> None:
        for line in lines:
            self.say(*[""] * (line.tone is Tone.CHAPTER), line.text)

    def prompt(self) -> None:
        if self.interactive and not self._prompting:
            self._write(_PROMPT)
            self._prompting = True

    def ring(self) -> None:
        if self._sink.isatty() and os.environ.get("TERM") != "dumb":
            self._write("\a")

    def upcoming(self) -> asyncio.Future[str | None]:
        """The next line, or None at the end. It stays the next until it is taken."""
        if self._upcoming is None:
            self._upcoming = asyncio.get_running_loop().create_future()
            # Only a thread can wait for input on Windows, and only a daemon lets us exit meanwhile.
            threading.Thread(target=self._read_into, args=[self._upcoming], daemon=True).start()
        return self._upcoming

    def take(self) -> str:
        """The line that has arrived. Raises `EndOfInput`."""
        line = self.upcoming().result()
        if line is None:
            raise EndOfInput
        self._upcoming, self._prompting = None, False
        if not self.interactive:
            self.say_exactly(_PROMPT + line)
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
            return getpass.getpass(self._writable(question) + " ")
        except (EOFError, UnicodeError):
            raise EndOfInput from None
        finally:
            signal.signal(signal.SIGINT, handler)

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
        letters = unicodedata.normalize("NFKD", text.translate(SPELLED_OUT))
        unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return unaccented.encode("ascii", "replace").decode()

    def _read_into(self, future: asyncio.Future[str | None]) -> None:
        line = self._read()
        with suppress(RuntimeError):  # The loop has closed.
            future.get_loop().call_soon_threadsafe(future.set_result, line)

    def _read(self) -> str | None:
        # Unbuffered: Python aborts at exit if a thread still holds the buffer's lock.
        stream = getattr(self._source.buffer, "raw", self._source.buffer)
        try:
            line = rest = stream.readline(_LONGEST_LINE)
            while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
                rest = stream.readline(_LONGEST_LINE)
        except (OSError, ValueError):
            return None
        encoding = codecs.lookup(self._source.encoding).name
        text = line.decode("utf-8" if encoding == "ascii" else encoding, errors="replace")
        return clean(text, _LONGEST_LINE) if line else None
