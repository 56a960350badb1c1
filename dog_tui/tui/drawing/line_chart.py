"""A chart of shares from 0 to 1 over a game, one line for each series."""

from collections.abc import Sequence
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


def draw_line_chart(
    grid: CellGrid,
    palette: Palette,
    region: Region,
    levels: Sequence[str],
    series: Sequence[Series],
) -> Region:
    """`levels` name the top, the middle and the bottom. Returns where the lines are."""
    left, right = max(map(width, levels)) + 1, max(spans_width(each.label) for each in series) + 3
    plot = region.shrink((0, right, 0, left))
    if plot.width < 8 or plot.height < 3:
        return plot
    for label, y in zip(
        levels, (plot.y, plot.y + (plot.height - 1) // 2, plot.bottom - 1), strict=True
    ):
        grid.write(region.x, y, Span(label, "faint"))
        grid.write(plot.x, y, Span("┈" * plot.width, "line"))
    heights = [_half_rows(plot, each.shares) for each in series]
    if palette.has_pictures and len(series) == 2:
        for x, (one, other) in enumerate(zip(*heights, strict=True), plot.x):
            leader = series[other < one].colour
            grid.pixels(Region(x, min(one, other), 1, abs(one - other)), f"{leader}.barn")
    for each, half_rows, mark in reversed(list(zip(series, heights, _MARKS, strict=False))):
        for x, (before, now) in enumerate(
            zip([half_rows[0], *half_rows], half_rows, strict=False), plot.x
        ):
            if palette.has_pictures:
                grid.pixels(
                    Region(x, min(before + 1, now), 1, max(1, abs(before - now))), each.colour
                )
            else:
                grid.write(x, now // 2, Span(mark, f"{each.colour}.text"))
    _draw_labels(grid, palette, plot, series, [each[-1] // 2 for each in heights])
    return plot


def _half_rows(plot: Region, shares: Sequence[float]) -> list[int]:
    found = []
    for column in range(plot.width):
        # A dog that goes 4 back jumps most of a lap, so single turns would only show as noise.
        at = round(column * (len(shares) - 1) / (plot.width - 1))
        reach = min(len(shares) // plot.width + 1, at, len(shares) - 1 - at)
        share = fmean(shares[at - reach : at + reach + 1])
        found.append(2 * plot.bottom - 1 - round(share * (2 * plot.height - 1)))
    return found


def _draw_labels(
    grid: CellGrid, palette: Palette, plot: Region, series: Sequence[Series], rows: list[int]
) -> None:
    y = plot.y - 1
    for row, each, mark in sorted(
        zip(rows, series, _MARKS, strict=False), key=lambda entry: entry[0]
    ):
        y = max(y + 1, row)
        if y < plot.bottom:
            colour = f"{each.colour}.text"
            label = [
                span._replace(colour=colour, bold=True) if span.colour == "faint" else span
                for span in each.label
            ]
            grid.write(
                plot.right + 1, y, Span("" if palette.has_pictures else f"{mark} ", colour), *label
            )
