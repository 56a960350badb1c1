"""What the drivers for POSIX and for Windows share."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from textual.driver import Driver

from dog_tui.tui.terminal.output import TerminalOutput


class NonBlockingDriver(Driver):
    """Goes before one of Textual's drivers in a class's bases, and takes over its output."""

    _file: Any
    in_application_mode = False

    @cached_property
    def _output(self) -> TerminalOutput:
        return TerminalOutput(self._file, self.repaint)

    def write(self, data: str) -> None:
        # What sets the terminal up, or gives it back, is never dropped.
        self._output.write(data, may_drop=self.in_application_mode)

    def close(self) -> None:
        self._output.drain()
        super().close()

    def repaint(self) -> None:
        """Any thread may call this."""
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._app.refresh)
