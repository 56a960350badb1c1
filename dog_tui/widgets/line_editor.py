"""A line of text being typed.

Textual's `Input` takes letters at once but Backspace and Enter by way of bindings, which run
later, so a burst of keys on a slow link comes out reordered. Here each key acts as it arrives.
"""

from dog_tui.geometry.box import Box
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.text import width


class LineEditor:
    def __init__(self, text: str = "", most: int = 240, secret: bool = False) -> None:
        self._before, self._after = text, ""
        self._most, self._secret = most, secret

    @property
    def text(self) -> str:
        return self._before + self._after

    def set(self, text: str) -> None:
        self._before, self._after = text[: self._most], ""

    def insert(self, text: str) -> None:
        typed = "".join(each for each in " ".join(text.splitlines()) if each.isprintable())
        self._before += typed[: max(0, self._most - len(self.text))]

    def edit(self, key: str) -> bool:
        """Whether the key is one that edits."""
        before, after = self._before, self._after
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                before, after = "", self.text
            case "end" | "ctrl+e":
                before, after = self.text, ""
            case "ctrl+w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case "ctrl+u":
                before = ""
            case "ctrl+k":
                after = ""
            case _:
                return False
        self._before, self._after = before, after
        return True

    def draw(self, sheet: Sheet, box: Box, ghost: str = "") -> int:
        """`ghost` follows the text faintly. The cursor does not blink: idle costs no bytes."""
        before, after = self._before, self._after
        if self._secret:
            before, after = "*" * len(before), "*" * len(after)
        while before and width(before) > box.width - 2:
            before = before[1:]
        rest, ink = (after, "bold") if after else (ghost or " ", "faint")
        return sheet.write(box, (before, "bold"), (rest[0], "reverse"), (rest[1:], ink))
