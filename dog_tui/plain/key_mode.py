"""Switches a terminal between whole lines, which it edits and echoes itself, and single keys."""

import sys
from contextlib import suppress
from typing import TextIO

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _LINE_INPUT, _ECHO_INPUT, _KEYS_AS_ESCAPE_CODES = 0x2, 0x4, 0x200

    class KeyMode:
        def __init__(self, terminal: TextIO) -> None:
            self._handle = wintypes.HANDLE(msvcrt.get_osfhandle(terminal.fileno()))
            self._usual = wintypes.DWORD()
            known = ctypes.windll.kernel32.GetConsoleMode(self._handle, ctypes.byref(self._usual))
            self.available = bool(known and self._usual.value & _ECHO_INPUT)

        def enter(self) -> None:
            mode = self._usual.value & ~(_LINE_INPUT | _ECHO_INPUT) | _KEYS_AS_ESCAPE_CODES
            ctypes.windll.kernel32.SetConsoleMode(self._handle, mode)

        def leave(self) -> None:
            ctypes.windll.kernel32.SetConsoleMode(self._handle, self._usual)

else:
    import termios
    import tty

    class KeyMode:
        def __init__(self, terminal: TextIO) -> None:
            self._terminal = terminal
            self.available = False
            with suppress(termios.error):
                self._usual = termios.tcgetattr(terminal)
                # One that does not echo, such as a shell in Emacs, has an editor of its own.
                self.available = bool(self._usual[tty.LFLAG] & termios.ECHO)

        def enter(self) -> None:
            with suppress(termios.error):  # The terminal is gone.
                tty.setcbreak(self._terminal, termios.TCSANOW)

        def leave(self) -> None:
            with suppress(termios.error):
                termios.tcsetattr(self._terminal, termios.TCSANOW, self._usual)
