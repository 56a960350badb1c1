"""A Textual app that has the terminal's true size and colours, and whose crash is an exception.

What the game needs of `App`'s private parts has a public name here.
"""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.color import ColorSystem
from rich.console import RenderableType
from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen

from dog_net.protocol import event_loop
from dog_tui.tui.terminal.colour_depth import INDEXED_COLOURS, TRUE_COLOUR, colour_count
from dog_tui.tui.terminal.partial_update import ShownCells

# A guest over SSH chooses the window's size, and the host pays for drawing it.
LARGEST_SIZE = Size(300, 100)
_COLOUR_SYSTEMS = {TRUE_COLOUR: ColorSystem.TRUECOLOR, INDEXED_COLOURS: ColorSystem.EIGHT_BIT}


class TerminalApp(App[None], inherit_bindings=False):
    def __init__(self, **options: Any) -> None:
        _forget_exported_size()
        colours = colour_count(os.environ)
        # This is Textual's only switch for colour, and it takes even an empty value for "off".
        if colours:
            os.environ.pop("NO_COLOR", None)
        else:
            os.environ["NO_COLOR"] = "1"
        super().__init__(**options)
        if constants.COLOR_SYSTEM == "auto":
            self.console._color_system = _COLOUR_SYSTEMS.get(colours, ColorSystem.STANDARD)
        self.failure: BaseException | None = None
        # If set, it gets each frame, and the terminal none.
        self.paint_elsewhere: Callable[[Size, RenderableType | None], None] | None = None
        self._shown = ShownCells()
        self._has_been_sized = False

    def run_on_terminal(self) -> None:
        """Raises, with the terminal restored, whatever ended the app other than the player."""
        event_loop.run(self.run_async())
        if self.failure:
            raise self.failure

    def on_load(self) -> None:
        """From Python 3.12 on, Textual has a task run inside the call that creates it.

        The game counts on a task beginning later, as it does on every other loop.
        """
        asyncio.get_running_loop().set_task_factory(None)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from dog_tui.tui.terminal.windows_driver import WindowsDriver

            return WindowsDriver
        from dog_tui.tui.terminal.posix_driver import PosixDriver

        return PosixDriver

    async def on_event(self, event: events.Event) -> None:
        match event:
            case events.Resize():
                size = Size(*map(min, event.size, LARGEST_SIZE))
                # The same size again means that the screen is back from somewhere, and stale.
                if self._has_been_sized and self.screen_stack and size == self.screen.outer_size:
                    self.refresh()
                self._has_been_sized = True
                await super().on_event(events.Resize(size, size))
            case events.Key(key="ctrl+l"):
                self.refresh()
            case _:
                await super().on_event(event)

    async def run_binding(self, key: str) -> None:
        """At once. `simulate_key` would put it behind the keys that were typed later."""
        await self._check_bindings(key)

    def write_codes(self, codes: str) -> None:
        if self._driver and not self.is_headless:
            self._driver.write(codes)

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if self._batch_count:  # Textual drops such a frame, so it must not count as shown.
            return
        if self.paint_elsewhere:
            self.paint_elsewhere(screen.outer_size, renderable)
        else:
            super()._display(screen, self._shown.trimmed(renderable))

    def panic(self, *renderables: RenderableType) -> None:
        """Textual would print a traceback with its locals, cards included, and then exit 0."""
        error = self._exception or RuntimeError("the full screen has failed")
        self.failure = self.failure or getattr(error, "error", error)  # A worker's own error.
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()


def _forget_exported_size() -> None:
    """Python prefers COLUMNS and LINES to the real size, and they do not follow a resize."""
    with suppress(OSError):
        if all(os.get_terminal_size()):  # A serial line reports zeros.
            for name in ("COLUMNS", "LINES"):
                os.environ.pop(name, None)
