"""A screenful of characters, each with its ink, and what a click on it does.

Text goes in as text: there is no markup to escape. An ink names meanings, such as
`bold faint on track`, and the `Palette` turns it into colours.
"""

from collections.abc import Callable

from dog_tui.geometry.box import Box
from dog_tui.widgets.text import cells, cut

Ink = str
Cell = tuple[str, Ink]
Span = tuple[str, Ink]
Click = Callable[[], object]


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self.rows: list[list[Cell]] = [[(" ", "")] * width for _ in range(height)]
        self._clicks: list[tuple[Box, Click]] = []

    def put(self, x: int, y: int, text: str, ink: Ink = "") -> int:
        """Writes what fits on the sheet, and returns the column after the text."""
        found = cells(text)
        end = x + len(found)
        if not (0 <= y < self.box.height and 0 <= x < self.box.width and found):
            return end
        row, room = self.rows[y], self.box.width - x
        if len(found) > room:
            found = found[:room] if found[room] else [*found[: room - 1], " "]
        # Half a wide character cannot stay.
        if not row[x][0]:
            row[x - 1] = (" ", row[x - 1][1])
        if end < self.box.width and not row[end][0]:
            row[end] = (" ", row[end][1])
        row[x : x + len(found)] = [(character, ink) for character in found]
        return end

    def write(self, box: Box, *spans: Span) -> int:
        """Writes on the box's first row, cut to its width."""
        x = box.x
        for text, ink in spans:
            x = self.put(x, box.y, cut(text, box.right - x), ink)
        return x

    def centre(self, box: Box, text: str, ink: Ink = "") -> None:
        text = cut(text, box.width)
        self.put(box.x + (box.width - len(cells(text))) // 2, box.y, text, ink)

    def fill(self, box: Box, character: str = " ", ink: Ink = "") -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, character * box.width, ink)

    def frame(self, box: Box, ink: Ink = "line") -> None:
        inner = box.width - 2
        self.put(box.x, box.y, f"╭{'─' * inner}╮", ink)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, f"│{' ' * inner}│", ink)
        self.put(box.x, box.bottom - 1, f"╰{'─' * inner}╯", ink)

    def on_click(self, box: Box, click: Click) -> None:
        self._clicks.append((box, click))

    def click_at(self, x: int, y: int) -> Click | None:
        return next((click for box, click in reversed(self._clicks) if box.holds(x, y)), None)

    def text(self) -> str:
        return "\n".join("".join(cell[0] for cell in row).rstrip() for row in self.rows)
