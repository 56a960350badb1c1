"""The line being typed, with editing keys and history.

It draws with spaces, backspaces and carriage returns alone, as `--plain` promises to screen
readers and dumb terminals. prompt_toolkit draws with escape codes, and Windows has no readline.
"""

import re

from rich.cells import cell_len

from dog_net.protocol.sanitize import JOINERS

PROMPT = "> "
ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[0-9;]*[@-~]|[bf\x7f])")
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]{0,32}[ -/]?|O[0-9;]{0,8})?")
_LONGEST_LINE = 1000
_LONGEST_HISTORY = 200
_KEYS = {
    "enter": r"\r|\n|\x1bOM",
    "backspace": r"\x7f|\x08",
    "delete": r"\x04|\x1b\[3~",
    "left": r"\x02|\x1b[\[O]D",
    "right": r"\x06|\x1b[\[O]C",
    "word-left": r"\x1bb|\x1b\[1;[35]D|\x1bOd",
    "word-right": r"\x1bf|\x1b\[1;[35]C|\x1bOc",
    "home": r"\x01|\x1b[\[O]H|\x1b\[[17]~",
    "end": r"\x05|\x1b[\[O]F|\x1b\[[48]~",
    "older": r"\x10|\x1b[\[O]A",
    "newer": r"\x0e|\x1b[\[O]B",
    "cut-word": r"\x17|\x1b\x7f",
    "cut-before": r"\x15",
    "cut-after": r"\x0b",
}


class LineEditor:
    def __init__(self) -> None:
        self.text = ""
        self._cursor = 0
        self._typed = ""
        self._after_return = False
        self._history: list[str] = []
        self._drafts = [""]  # The history as edited since the last Enter, then the new line.
        self._draft = 0
        self._first_shown = 0
        self._shown = ""
        self._column = 0

    def forget(self) -> None:
        """Drops the history and what has been typed ahead."""
        self.text = self._typed = ""
        self._history, self._drafts = [], [""]
        self._cursor = self._first_shown = self._draft = 0

    def feed(self, keys: str) -> None:
        self._typed += keys

    def next_line(self) -> str | None:
        """Works through the keys up to an Enter, if there is one. Ctrl+D raises `EOFError`."""
        while self._typed and not _UNFINISHED.fullmatch(self._typed):
            sequence = ESCAPE_SEQUENCE.match(self._typed)
            key = sequence[0] if sequence else self._typed[0]
            self._typed = self._typed[len(key) :]
            after_return, self._after_return = self._after_return, key == "\r"
            if key == "\x04" and not self.text:
                raise EOFError
            if key.isprintable() or key in JOINERS:
                self._insert(key)
            elif key.isspace() and key not in "\r\n\x0b":
                self._insert(" ")
            elif not (after_return and key == "\n"):
                name = next((name for name in _KEYS if re.fullmatch(_KEYS[name], key)), "")
                if name == "enter":
                    return self.text
                self._edit(name)
        return None

    def draw(self, width: int) -> str:
        """What to write to bring the screen up to date. A long line scrolls sideways."""
        room = max(width - len(PROMPT) - 1, 2)
        if self._cursor < self._first_shown + 1:
            self._first_shown = max(self._cursor - room // 2, 0)
        while cell_len(self.text[self._first_shown : self._cursor]) > room:
            self._first_shown += max(room // 4, 1)
        visible = self.text[self._first_shown :][: room * 2]
        while cell_len(visible) > room:
            visible = visible[:-1]
        before_cursor = self.text[self._first_shown : self._cursor]
        return self._replace_shown(PROMPT + visible, cell_len(PROMPT + before_cursor))

    def erase(self) -> str:
        """What to write to make way for news."""
        shown, self._shown, self._column = self._shown, "", 0
        return f"\r{' ' * cell_len(shown)}\r" if shown else ""

    def finish(self) -> str:
        """What to write to leave the whole line on the screen. The next one starts empty."""
        output = self._replace_shown(PROMPT + self.text, cell_len(PROMPT + self.text)) + "\n"
        if self.text.strip() and self._history[-1:] != [self.text]:
            self._history = [*self._history, self.text][-_LONGEST_HISTORY:]
        self._drafts, self._draft = [*self._history, ""], len(self._history)
        self.text = self._shown = ""
        self._cursor = self._first_shown = self._column = 0
        return output

    def _replace_shown(self, line: str, column: int) -> str:
        """Writes only what differs, so that a screen reader speaks only that."""
        output, at = "", self._column
        same = min(len(line), len(self._shown))
        while line[:same] != self._shown[:same]:
            same -= 1
        if line != self._shown or column > at:
            # Without escape codes, the way to the right is to write the same letters again.
            while cell_len(line[:same]) > at:
                same -= 1
            blanks = " " * (cell_len(self._shown) - cell_len(line))
            output = "\b" * (at - cell_len(line[:same])) + line[same:] + blanks
            at = cell_len(line + blanks)
        self._shown, self._column = line, column
        return output + "\b" * (at - column)

    def _insert(self, character: str) -> None:
        if len(self.text) < _LONGEST_LINE:
            self.text = self.text[: self._cursor] + character + self.text[self._cursor :]
            self._cursor += 1

    def _edit(self, key: str) -> None:
        text, cursor = self.text, self._cursor
        word_start = text[:cursor].rstrip().rfind(" ") + 1
        word_end = len(text) - len(re.sub(r"^ *[^ ]*", "", text[cursor:]))
        left, right = max(cursor - 1, 0), min(cursor + 1, len(text))
        moves = {"left": left, "right": right, "word-left": word_start, "word-right": word_end}
        moves |= {"home": 0, "end": len(text)}
        cuts = {"backspace": left, "delete": right, "cut-word": word_start}
        cuts |= {"cut-before": 0, "cut-after": len(text)}
        if key in moves:
            self._cursor = moves[key]
        elif key in cuts:
            self._cursor, end = sorted([cursor, cuts[key]])
            self.text = text[: self._cursor] + text[end:]
        elif key in ("older", "newer"):
            self._recall(self._draft + (1 if key == "newer" else -1))

    def _recall(self, draft: int) -> None:
        if 0 <= draft < len(self._drafts):
            self._drafts[self._draft] = self.text
            self._draft, self.text = draft, self._drafts[draft]
            self._cursor, self._first_shown = len(self.text), 0
