"""Textual's driver for Windows, with the same input and output as on POSIX."""

from textual.drivers import win32, windows_driver

from dog_tui.tui.terminal.base_driver import NonBlockingDriver
from dog_tui.tui.terminal.input_parser import InputParser


class _RestartingMonitor(win32.EventMonitor):
    def run(self) -> None:
        # Textual's ends for good at the first error, such as half of an emoji's surrogate pair.
        while not self.exit_event.is_set():
            super().run()
            self.exit_event.wait(0.1)


class WindowsDriver(NonBlockingDriver, windows_driver.WindowsDriver):
    def start_application_mode(self) -> None:
        # Textual looks both up by name, and offers no other way to choose them.
        vars(win32).update(EventMonitor=_RestartingMonitor, XTermParser=InputParser)
        super().start_application_mode()
        self.in_application_mode = True

    def stop_application_mode(self) -> None:
        self.in_application_mode = False
        super().stop_application_mode()
