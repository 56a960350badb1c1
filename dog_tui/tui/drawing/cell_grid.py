"""A grid of coloured cells with click targets. Whatever falls outside it is dropped."""

from collections.abc import Callable, Container, Hashable, Iterable
from typing import NamedTuple

from textual.geometry import Offset, Region

from dog_tui.tui.drawing.text_cells import cells, cut, width

UPPER_HALF = "▀"


class Span(NamedTuple):
    text: str
    colour: str = "text"
    background: str | None = None  # None keeps what is there.
    bold: bool = False


class Cell(NamedTuple):
    character: str  # Empty for the right half of a wide one.
    colour: str
    background: str
    bold: bool = False


def spans_width(spans: Iterable[Span]) -> int:
    return sum(width(span.text) for span in spans)


class CellGrid:
    def __init__(self, width: int, height: int, background: str = "background") -> None:
        self.width, self.height = width, height
        self.rows = [[Cell(" ", "text", background)] * width for _ in range(height)]
        self.targets: list[tuple[Region, Hashable]] = []

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def copy(self) -> "CellGrid":
        copy = CellGrid(0, 0)
        copy.width, copy.height = self.width, self.height
        copy.rows, copy.targets = [row.copy() for row in self.rows], self.targets.copy()
        return copy

    def at(self, x: int, y: int) -> Cell | None:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def write(self, x: int, y: int, *spans: Span, room: int | None = None) -> int:
        """Returns the column after the text, which ends in an ellipsis if it exceeds `room`."""
        end = self.width if room is None else min(self.width, x + room)
        for text, colour, background, bold in spans:
            for character in cells(cut(text, end - x)):
                if under := self.at(x, y):
                    self.rows[y][x] = Cell(character, colour, background or under.background, bold)
                x += 1
        return x

    def centre(self, row: Region, *spans: Span) -> None:
        indent = max(0, row.width - spans_width(spans)) // 2
        self.write(row.x + indent, row.y, *spans, room=row.width - indent)

    def fill(self, region: Region, background: str) -> None:
        x, y, columns, rows = region.intersection(self.region)
        for row in self.rows[y : y + rows]:
            row[x : x + columns] = [Cell(" ", "text", background)] * columns

    def paste(self, at: Offset, other: "CellGrid") -> None:
        columns = max(0, min(other.width, self.width - at.x))
        for row, cells_to_paste in zip(self.rows[at.y :], other.rows, strict=False):
            row[at.x : at.x + columns] = cells_to_paste[:columns]

    def draw_within(
        self, region: Region, paint: Callable[["CellGrid"], object], background: str = "background"
    ) -> None:
        """For a drawing that fills a grid of its own."""
        part = CellGrid(*region.size, background)
        paint(part)
        self.paste(region.offset, part)

    def pixel(self, x: int, half_row: int, colour: str) -> None:
        """Colours the upper or the lower half of a cell."""
        y, is_lower = divmod(half_row, 2)
        if cell := self.at(x, y):
            halves = [
                cell.colour if cell.character == UPPER_HALF else cell.background,
                cell.background,
            ]
            halves[is_lower] = colour
            upper, lower = halves
            self.rows[y][x] = (
                Cell(" ", "text", lower) if upper == lower else Cell(UPPER_HALF, upper, lower)
            )

    def pixels(self, region: Region, colour: str) -> None:
        """`region` counts half rows."""
        for half_row in region.line_range:
            for x in region.column_range:
                self.pixel(x, half_row, colour)

    def stencil(self, left: int, top: int, rows: Iterable[str], colour: str) -> None:
        """Colours a pixel for each `#`. `top` counts half rows."""
        for half_row, row in enumerate(rows, top):
            for x, pixel in enumerate(row, left):
                if pixel == "#":
                    self.pixel(x, half_row, colour)

    def tint(self, region: Region, old: Container[str], new: str) -> None:
        """Replaces colours and keeps the text. `region` counts half rows."""
        for y in range(region.y // 2, (region.bottom + 1) // 2):
            has_upper, has_lower = (half in region.line_range for half in (2 * y, 2 * y + 1))
            for x in region.column_range:
                if (cell := self.at(x, y)) is None:
                    continue
                if cell.character not in (" ", UPPER_HALF):
                    if cell.background in old:
                        self.rows[y][x] = cell._replace(background=new)
                    continue
                upper = cell.colour if cell.character == UPPER_HALF else cell.background
                if has_upper and upper in old:
                    self.pixel(x, 2 * y, new)
                if has_lower and cell.background in old:
                    self.pixel(x, 2 * y + 1, new)

    def add_target(self, region: Region, target: Hashable) -> None:
        self.targets.append((region, target))

    def has_target(self, target: Hashable) -> bool:
        return any(type(each) is type(target) and each == target for _, each in self.targets)

    def target_at(self, x: int, y: int) -> tuple[Region, Hashable] | None:
        """The one that was added last."""
        return next((each for each in reversed(self.targets) if each[0].contains(x, y)), None)
