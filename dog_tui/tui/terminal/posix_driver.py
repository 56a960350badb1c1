"""Textual's driver for Linux and macOS, made to survive any input and job control."""

import os
import select
import signal
import sys
import termios
from contextlib import suppress
from typing import Any

from textual import constants
from textual.drivers.linux_driver import LinuxDriver

from dog_tui.language.letters import keyboard_decoder
from dog_tui.tui.terminal.base_driver import NonBlockingDriver
from dog_tui.tui.terminal.input_parser import InputParser

_IDLE_POLL, _WAITING_POLL = 0.1, 0.02


class PosixDriver(NonBlockingDriver, LinuxDriver):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._raw_mode: list[Any] | None = None
        # Textual's own handlers run in the middle of anything, and start a second input thread
        # when the process is continued without having been suspended.
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._continue)

    def start_application_mode(self) -> None:
        self._wait_for_foreground()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if not constants.DISABLE_KITTY_KEY:
            # Textual asks for every key as a code. Text as text is safer with dead keys and AltGr.
            # 4 adds the key's place, by which a shortcut goes on a Cyrillic or Greek layout.
            self.write("\x1b[<u\x1b[>5u")
        self._raw_mode = self._mode()
        self.in_application_mode = True

    def stop_application_mode(self) -> None:
        self.in_application_mode = False
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        parser = InputParser()
        decoder = keyboard_decoder(sys.stdin.encoding)
        while not self.exit_event.is_set():
            poll = _WAITING_POLL if parser.is_waiting else _IDLE_POLL
            if select.select([self.fileno], [], [], poll)[0]:
                if (data := self._read()) is None:
                    # Textual would spin on a terminal that is gone, if no signal has told of it.
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                messages = parser.feed(decoder.decode(data))
            else:
                messages = parser.tick()
            for message in messages:
                self.process_message(message)

    def _run_input_thread(self) -> None:
        try:
            self.run_input_thread()
        except Exception as error:  # Textual would keep only a picture of it.
            self._loop.call_soon_threadsafe(self._app._handle_exception, error)

    def _read(self) -> bytes | None:
        try:
            return os.read(self.fileno, 4096) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    def _suspend(self) -> None:
        if self.in_application_mode:
            self.suspend_application_mode()
            os.kill(os.getpid(), signal.SIGSTOP)
            self.resume_application_mode()

    def _continue(self) -> None:
        """After a SIGSTOP, which cannot be caught, a shell may have taken the terminal."""
        if self.in_application_mode:
            self._wait_for_foreground()
            if self._mode() != self._raw_mode:
                self.suspend_application_mode()
                self.resume_application_mode()
            self.repaint()

    def _wait_for_foreground(self) -> None:
        with suppress(OSError):  # It is not my controlling terminal, or it is gone.
            while os.tcgetpgrp(self.fileno) not in (os.getpgrp(), 0):
                os.kill(os.getpid(), signal.SIGSTOP)

    def _mode(self) -> list[Any] | None:
        with suppress(termios.error):
            return termios.tcgetattr(self.fileno)
        return None
