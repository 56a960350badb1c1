"""The race as a chart: each pair's share of the way, from the first card to the last."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from dog_tui.geometry.box import Box
from dog_tui.widgets.sheet import Ink, Sheet
from dog_tui.widgets.text import width

# Level, upright, and the corners of a rise and of a fall. The pairs differ without colour too.
_PENS = ("━┃┛┏┓┗", "─│╯╭╮╰", "═║╝╔╗╚")
_AXIS = 5


class Series(NamedTuple):
    label: str
    ink: Ink
    shares: Sequence[float]


def draw_chart(sheet: Sheet, box: Box, title: str, series: Sequence[Series]) -> None:
    """The first of the series is drawn on top. The last row is the legend."""
    plot = Box(box.x + _AXIS, box.y, box.width - _AXIS, box.height - 1)
    sheet.fill(Box(plot.x - 1, plot.y, 1, plot.height), "│", "line")
    sheet.put(box.x, plot.y, "100%", "faint")
    sheet.put(box.x, plot.bottom - 1, "  0%", "faint")
    sheet.write(plot, (f" {title}", "faint"))  # No line starts up there.
    for pen, (_, ink, shares) in reversed(list(zip(_PENS, series, strict=False))):
        _draw_line(sheet, plot, pen, ink, shares)
    legend = [f"{pen[0] * 2} {each.label}  " for pen, each in zip(_PENS, series, strict=False)]
    row = box.row(box.height - 1)
    if sum(map(width, legend)) <= plot.width:
        row = Box(plot.x, row.y, plot.width)
    sheet.write(row, *zip(legend, (each.ink for each in series), strict=True))


def _draw_line(sheet: Sheet, plot: Box, pen: str, ink: Ink, shares: Sequence[float]) -> None:
    level, upright, rise_from, rise_to, fall_from, fall_to = tuple(pen)
    y = plot.bottom - 1
    for column in range(plot.width):
        # A dog that goes 4 back jumps most of a lap, so single turns would only show as noise.
        at = round(column * (len(shares) - 1) / max(1, plot.width - 1))
        reach = min(len(shares) // plot.width + 1, at, len(shares) - 1 - at)
        share = fmean(shares[at - reach : at + reach + 1])
        x, before, y = plot.x + column, y, plot.bottom - 1 - int(share * (plot.height - 1) + 0.5)
        sheet.fill(Box(x, min(y, before), 1, abs(y - before) + 1), upright, ink)
        sheet.put(x, before, rise_from if y < before else fall_from, ink)
        sheet.put(x, y, level if y == before else rise_to if y < before else fall_to, ink)
