"""Cuts a terminal's input into keys, clicks and pastes. No input raises, or hides a later key."""

import re
import time
from collections.abc import Callable, Sequence

from textual import constants
from textual._xterm_parser import XTermParser
from textual.events import Key, Paste
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from dog_tui.tui.terminal.keys import WORD_KEYS, keys_for, printable

# A slow link may tear a sequence or a paste apart. After so many seconds, the rest is not coming.
REST_TIMEOUT = 1.0
LONGEST_PASTE = 1000
_LONGEST_SEQUENCE = 256
_LONGEST_KEY = 32  # Textual types a longer sequence out, letter by letter.
# So much at once was pasted without brackets, and key by key it would take many seconds.
_LONGEST_TYPED_BURST = 256
# Of such a burst only so many keys count, or Ctrl+Q would wait long behind it. Running a line
# costs about ten keys.
_KEYS_IN_A_BURST, _KEYS_IN_A_LINE = 1000, 10

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# Ctrl+Q and Ctrl+C, in the old way and in kitty's.
_QUIT_KEY = re.compile(r"[\x11\x03]|\x1b\[(?:113|99)[0-9:]*;[0-9]+u")
_TEXT = re.compile(r"[^\x00-\x1f\x7f]{2,}")
# No sequence holds a control character, so none can swallow Enter or Ctrl+Q.
_REPORT = r"(?:\][0-9]|P[0-9>=!+$]|_G)[^\x00-\x1f]*"  # An answer to some other program's question.
_SEQUENCE = re.compile(
    r"\x1b(?:\[M[^\x00-\x1f]{3}"  # The oldest mouse report.
    r"|\[\[[A-E]|\[[0-9]+\$"  # The Linux console's and rxvt's keys.
    r"|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[0-9;]*[@-~]"
    rf"|{_REPORT}(?:\x07|\x1b\\))"
)
_UNFINISHED = re.compile(
    rf"\x1b(?:\[M[^\x00-\x1f]{{0,2}}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|{_REPORT}(?:\x1b\Z)?|[\]P_]\Z)?"
)
_OLD_MOUSE = re.compile(r"\x1b\[(?:M(.)(.)(.)|([0-9]+);([0-9]+);([0-9]+)M)")


class InputParser:
    """Stands in for Textual's `XTermParser`, with the same `feed` and `tick`."""

    def __init__(self, debug: bool = False, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._mouse = XTermParser()
        self._button_down = 0
        self._unread = ""
        self._paste: str | None = None
        self._after_return = False
        self._last_input = 0.0
        self._keys_left = _KEYS_IN_A_BURST

    @property
    def is_waiting(self) -> bool:
        return bool(self._unread) or self._paste is not None

    def feed(self, text: str) -> list[Message]:
        self._unread += text
        is_burst = len(text) > _LONGEST_TYPED_BURST
        if self._clock() - self._last_input > REST_TIMEOUT:
            self._keys_left = _KEYS_IN_A_BURST
        self._last_input = self._clock()
        messages: list[Message] = []
        while self._unread:
            read = self._read_next(is_burst) if self._paste is None else self._read_paste()
            if read is None:
                break
            messages += filter(self._still_counts, read) if is_burst else read
        return messages

    def tick(self) -> list[Message]:
        """What a silence completes."""
        maybe_escape = self._paste is None and len(self._unread) <= 2 and self._unread != "\x1b["
        timeout = constants.ESCAPE_DELAY if maybe_escape else REST_TIMEOUT
        if self._clock() - self._last_input < timeout:
            return []
        unread = self._take(len(self._unread))
        if self._paste is not None:
            return self._end_paste()
        return [key for one in unread for key in keys_for(one)] if maybe_escape else []

    def _still_counts(self, message: Message) -> bool:
        key = message.key if isinstance(message, Key) else ""
        if key in ("ctrl+q", "ctrl+c"):
            self._keys_left = _KEYS_IN_A_BURST
        self._keys_left -= _KEYS_IN_A_LINE if key == "enter" else 1
        return self._keys_left >= 0

    def _read_next(self, is_burst: bool) -> Sequence[Message] | None:
        """None if more input is needed."""
        after_return, self._after_return = self._after_return, self._unread[0] == "\r"
        if is_burst and (text := _TEXT.match(self._unread)):
            return _pasted(self._take(text.end()))
        if sequence := _SEQUENCE.match(self._unread):
            return self._interpret(self._take(sequence.end()))
        if not (start := _UNFINISHED.match(self._unread)):
            character = self._take(1)
            return [] if after_return and character == "\n" else keys_for(character)
        if start.end() == len(self._unread) <= _LONGEST_SEQUENCE:
            return None
        if self._take(start.end()) != "\x1b":
            return []  # It was broken off.
        if self._unread[0] in WORD_KEYS:
            return keys_for(WORD_KEYS[self._take(1)])
        # Not Alt: on a slow link Escape and the next key arrive together, and both must count.
        return keys_for("\x1b")

    def _read_paste(self) -> Sequence[Message] | None:
        end = self._unread.find(_PASTE_END)
        if end < 0 and (quit_key := _QUIT_KEY.search(self._unread)):
            self._add_to_paste(quit_key.start())
            return self._end_paste()
        if end < 0:
            # The last characters may be the first of the paste's end, or of a key.
            escape = self._unread.rfind("\x1b", -_LONGEST_KEY)
            self._add_to_paste(escape if escape >= 0 else len(self._unread))
            return None
        self._add_to_paste(end)
        self._take(len(_PASTE_END))
        return self._end_paste()

    def _add_to_paste(self, length: int) -> None:
        self._paste = f"{self._paste}{self._take(length)}"[:LONGEST_PASTE]

    def _end_paste(self) -> list[Message]:
        text, self._paste = self._paste or "", None
        return _pasted(_SEQUENCE.sub("", text).strip("\r\n"))

    def _take(self, length: int) -> str:
        taken, self._unread = self._unread[:length], self._unread[length:]
        return taken

    def _interpret(self, sequence: str) -> Sequence[Message]:
        if sequence == _PASTE_START:
            self._paste = ""
        elif re.fullmatch(r"\x1b\[\?2026;[12]\$y", sequence):
            return [TerminalSupportsSynchronizedOutput()]
        elif sequence[1] in "[O" and len(sequence) <= _LONGEST_KEY:
            click = self._mouse.parse_mouse_code(self._as_modern_mouse(sequence))
            # This drops reports of focus, which would take it from the prompt, and of size, with
            # which an SSH guest could choose any. The terminal's own signal tells the size.
            return [click] if click else keys_for(sequence)
        return []

    def _as_modern_mouse(self, sequence: str) -> str:
        """GNU Screen and rxvt report the mouse in older ways, which name no released button."""
        if not (found := _OLD_MOUSE.fullmatch(sequence)):
            return sequence
        if found[1]:
            button, x, y = (ord(character) - 32 for character in found.group(1, 2, 3))
        else:
            button, x, y = int(found[4]) - 32, int(found[5]), int(found[6])
        if button == 3:
            return f"\x1b[<{self._button_down};{x};{y}m"
        if button < 3:
            self._button_down = button
        return f"\x1b[<{button};{x};{y}M"


def _pasted(text: str) -> list[Message]:
    line = printable(text[:LONGEST_PASTE])
    return [Paste(line)] if line else []
