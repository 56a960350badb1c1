"""The line mode on a phone, for a screen reader: a log and a text field on the page."""

import asyncio
import io
from collections import deque
from contextlib import suppress

from dog_net.protocol.sanitize import clean
from dog_net.web import messages as wire
from dog_net.web.remote_page import RemotePage
from dog_tui.flows.front_end import Flow
from dog_tui.plain.console import Console, EndOfInput
from dog_tui.plain.front_end import LineMode
from dog_tui.plain.line_editor import PROMPT
from dog_tui.settings.model import SettingsStore

_LINES_KEPT = 100  # For a page that is reloaded.


class PageConsole(Console):
    def __init__(self, store: SettingsStore, page: RemotePage) -> None:
        nowhere = io.TextIOWrapper(io.BytesIO(), "utf-8")
        super().__init__(store, nowhere, nowhere)
        self.interactive = True
        self._page = page
        self._said: deque[str] = deque(maxlen=_LINES_KEPT)
        self._count = 0
        self._typed: asyncio.Queue[str] = asyncio.Queue()

    async def run(self, flow: Flow) -> None:
        self._page.listen(self._handle)
        with suppress(EndOfInput):
            await LineMode(self).run(flow)

    def say_exactly(self, text: str) -> None:
        self.latest = text
        self._page.send(wire.Lines(self._count, [text]))
        self._said.append(text)
        self._count += 1

    def prompt(self) -> None:
        """The page's text field is always there."""

    def ring(self) -> None:
        self._page.send(wire.Bell())

    async def _read(self) -> str:
        line = clean(await self._typed.get(), wire.LONGEST_TEXT)
        self.say_exactly(PROMPT + line)
        return line

    def _handle(self, message: wire.ToProcess) -> None:
        match message:
            case wire.Text(str(text)):
                self._typed.put_nowait(text)
            case wire.Attached():
                self._page.send(wire.Lines(self._count - len(self._said), list(self._said)))
