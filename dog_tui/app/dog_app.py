"""Connects the screens to a terminal: keys and clicks in, sheets out."""

import asyncio

from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Size

from dog_tui.app.canvas import Canvas
from dog_tui.geometry.box import Box
from dog_tui.launch.api import Launcher, StartRequest
from dog_tui.screens.shell import Shell
from dog_tui.screens.ways import open_first_screen
from dog_tui.settings.model import SettingsStore
from dog_tui.widgets.palette import Depth
from dog_tui.widgets.sheet import Sheet

# A guest over SSH chooses the window's size, and the host pays for drawing it.
_LARGEST = Size(300, 100)
_PUSH_TITLE, _POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class DogApp(App[None], inherit_bindings=False):
    CSS_PATH = "dog.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, launcher: Launcher, store: SettingsStore, opening: StartRequest) -> None:
        super().__init__(ansi_color=True)  # The palette chooses colours; leave them as they are.
        self.failure: Exception | None = None
        self.shell = Shell(self, launcher, store)
        self.canvas = Canvas(self.shell.palette)
        self._opening = opening
        self._window_title = ""

    @property
    def depth(self) -> Depth:
        if self.no_color:
            return Depth.NONE
        return Depth.MANY if self.console.color_system in ("256", "truecolor") else Depth.SIXTEEN

    @property
    def box(self) -> Box:
        return Box(0, 0, *map(min, self.size, _LARGEST))

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._write(_PUSH_TITLE)
        open_first_screen(self.shell, self._opening)
        self.paint()

    async def on_unmount(self) -> None:
        self._write(_POP_TITLE)
        await self.shell.close()

    async def on_event(self, event: events.Event) -> None:
        """Input is handled here, one event after the other, so that none can overtake another."""
        screen = self.shell.top
        match event:
            case events.Resize():
                size = Size(*map(min, event.size, _LARGEST))
                await super().on_event(events.Resize(size, size))
            case events.Key(is_printable=True, character=str(text)) | events.Paste(text=text):
                screen.type(text)
            case events.Key(key=key):
                screen.press("backspace" if key == "ctrl+h" else key)
            case events.MouseDown(button=1):
                if click := self.canvas.sheet.click_at(event.x, event.y):
                    click()
            case events.MouseScrollUp():
                screen.scroll(-0.25)
            case events.MouseScrollDown():
                screen.scroll(0.25)
            case events.InputEvent():
                return
            case _:
                await super().on_event(event)
                return
        await asyncio.sleep(0)  # A typed line runs as a task; let it act before the next key.
        self.paint()

    def paint(self) -> None:
        sheet = Sheet(self.box.width, self.box.height)
        screen = self.shell.top
        screen.draw(sheet)
        self.canvas.show(sheet, self.shell.palette)
        if screen.window_title != self._window_title:
            self._window_title = screen.window_title
            self._write(f"\x1b]2;{self.shell.palette.letters(self._window_title)}\x07")

    def end(self, failure: Exception | None = None) -> None:
        self.failure = self.failure or failure
        self.exit()

    def _write(self, codes: str) -> None:
        if self._driver and not self.is_headless:
            self._driver.write(codes)

    def _fatal_error(self) -> None:
        """Textual would print a traceback with its locals, cards included, even to a guest."""
        self.failure = self.failure or self._exception
        self._close_messages_no_wait()
