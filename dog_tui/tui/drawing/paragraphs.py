"""Wraps coloured text into rows."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from textual.geometry import Region

from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.text_cells import printable, wrap


def wrap_spans(spans: Sequence[Span], columns: int) -> list[list[Span]]:
    """A line break in a span begins a new row."""
    texts = ["\n".join(map(printable, span.text.split("\n"))) for span in spans]
    whole = "".join(texts)
    owners = [span for span, text in zip(spans, texts, strict=True) for _ in text]
    rows, at = [], 0
    for text in wrap(whole, columns):
        at = max(at, whole.find(text, at))
        runs = groupby(zip(text, owners[at:], strict=False), key=lambda pair: pair[1])
        rows.append([span._replace(text="".join(each for each, _ in run)) for span, run in runs])
        at += len(text)
    return rows


def rows_needed(paragraphs: Iterable[Sequence[Span]], columns: int) -> int:
    return sum(len(wrap_spans(paragraph, columns)) for paragraph in paragraphs)


def draw_paragraphs(grid: CellGrid, region: Region, paragraphs: Iterable[Sequence[Span]]) -> Region:
    """Returns the room that is left under them. What does not fit ends in an ellipsis."""
    rows = [row for paragraph in paragraphs for row in wrap_spans(paragraph, region.width)]
    if len(rows) > region.height > 0:
        rows[region.height - 1] += [Span(" "), *rows[region.height], Span(" " * region.width)]
    for y, row in enumerate(rows[: max(0, region.height)], region.y):
        grid.write(region.x, y, *row, room=region.width)
    return region.shrink((min(len(rows), region.height), 0, 0, 0))


def draw_heading(grid: CellGrid, region: Region, text: str) -> None:
    """On the region's first row, with a rule to its right."""
    x = grid.write(region.x, region.y, Span(text, "chapter", bold=True), room=region.width)
    grid.write(x + 1, region.y, Span("─" * (region.right - x - 1), "line"))
