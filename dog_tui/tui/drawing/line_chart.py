"""A chart of shares from 0 to 1 over a game, one line for each series."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from textual.geometry import Region

from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.style.palette import Palette

_MARKS = "●×○+■~"  # Where there are no pixels, the lines differ by their characters.


class Series(NamedTuple):
    label: Sequence[Span]
    colour: str  # A seat's.
    shares: Sequence[float]


class LineChart:
    def __init__(
        self,
        grid: CellGrid,
        palette: Palette,
        region: Region,
        levels: Sequence[str],
        series: Sequence[Series],
    ) -> None:
        """`levels` name the top, the middle and the bottom. The first series is drawn on top."""
        self._grid, self._palette, self._levels, self._series = grid, palette, levels, series
        self._left = region.x
        labels = (
            max(spans_width(each.label) for each in series) + 1 + 2 * (not palette.has_pictures)
        )
        self._plot = region.shrink((0, labels, 0, max(map(width, levels)) + 2))
        self._heights = [self._half_rows(each.shares) for each in series]

    def draw(self) -> None:
        grid, plot = self._grid, self._plot
        if plot.width < 8 or plot.height < 3:
            return
        rows = plot.y, plot.y + (plot.height - 1) // 2, plot.bottom - 1
        for label, y in zip(self._levels, rows, strict=True):
            grid.write(self._left, y, Span(label, "faint"))
            grid.write(plot.x, y, Span("┈" * plot.width, "line"))
        if self._palette.has_pictures and len(self._series) == 2:
            for x, (one, other) in enumerate(zip(*self._heights, strict=True), plot.x):
                leader = self._series[other < one].colour
                grid.pixels(Region(x, min(one, other), 1, abs(one - other)), f"{leader}.barn")
        for number in reversed(range(len(self._series))):
            self._draw_line(number)
        self._draw_labels()

    def draw_axis(self, name: str, marks: Mapping[int, str]) -> None:
        """Under the chart, at these indexes into the shares, as far as there is room."""
        y = self._plot.bottom
        free = self._grid.write(self._left, y, Span(name, "faint")) + 1
        for index in sorted(marks):
            if (x := self._column(index)) >= free:
                free = self._grid.write(x, y, Span(marks[index], "faint")) + 2

    def draw_note(self, index: int, text: str) -> None:
        """Above or under the lines, wherever it covers nothing."""
        x = self._column(index)
        heights = [each[x - self._plot.x] // 2 for each in self._heights]
        places = [(min(heights) - gap, "▾") for gap in (1, 2, 3)]
        places += [(max(heights) + gap, "▴") for gap in (1, 2, 3)]
        for y, arrow in places:
            for left, note in ((x - width(text) - 1, f"{text} {arrow}"), (x, f"{arrow} {text}")):
                row = Region(left, y, width(note), 1)
                if self._plot.contains_region(row) and all(
                    self._is_empty(at, y) for at in row.column_range
                ):
                    self._grid.write(left, y, Span(note, "faint"))
                    return

    def _is_empty(self, x: int, y: int) -> bool:
        character, colour, background, _ = self._grid.rows[y][x]
        return background == "background" and (
            character == "┈" or (character, colour) == (" ", "text")
        )

    def _column(self, index: int) -> int:
        last = max(1, len(self._series[0].shares) - 1)
        return self._plot.x + index * (self._plot.width - 1) // last

    def _half_rows(self, shares: Sequence[float]) -> list[int]:
        plot, found = self._plot, []
        for column in range(plot.width):
            # A dog that goes 4 back jumps most of a lap, so single turns would only show as noise.
            at = round(column * (len(shares) - 1) / max(1, plot.width - 1))
            reach = min(len(shares) // plot.width + 1, at, len(shares) - 1 - at)
            share = fmean(shares[at - reach : at + reach + 1])
            found.append(2 * plot.bottom - 1 - round(share * (2 * plot.height - 1)))
        return found

    def _draw_line(self, number: int) -> None:
        colour, heights = self._series[number].colour, self._heights[number]
        for x, (before, now) in enumerate(pairwise([heights[0], *heights]), self._plot.x):
            if self._palette.has_pictures:
                self._grid.pixels(
                    Region(x, min(before + 1, now), 1, max(1, abs(before - now))), colour
                )
            else:
                self._grid.write(x, now // 2, Span(_MARKS[number], f"{colour}.text"))

    def _draw_labels(self) -> None:
        """Each at the end of its line, or as near as the others allow."""
        plot, count = self._plot, len(self._series)
        y = plot.y - 1
        for place, number in enumerate(
            sorted(range(count), key=lambda each: self._heights[each][-1])
        ):
            y = max(y + 1, min(self._heights[number][-1] // 2, plot.bottom - count + place))
            colour = f"{self._series[number].colour}.text"
            label = [
                span._replace(colour=colour, bold=True) if span.colour == "faint" else span
                for span in self._series[number].label
            ]
            mark = "" if self._palette.has_pictures else f"{_MARKS[number]} "
            if y < plot.bottom:
                self._grid.write(plot.right + 1, y, Span(mark, colour), *label)
