"""Draws the answers to a question in columns, turning the page to keep the chosen one in view."""

from collections.abc import Callable, Sequence
from functools import partial

from dog_tui.geometry.box import Box
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.text import width, wrap

_POINTER, _GAP, _COUNTER = 2, 2, 6


def draw_choices(
    sheet: Sheet,
    box: Box,
    labels: Sequence[str],
    chosen: int | None,
    on_choice: Callable[[int], object],
) -> None:
    if not labels or box.height < 1:
        return
    pages = _pages(labels, box.height, box.width)
    if len(pages) > 1:
        box = box._replace(width=box.width - _COUNTER)
        pages = _pages(labels, box.height, box.width)
        counter = f"{(chosen or 0) + 1}/{len(labels)}"
        sheet.put(box.right + _COUNTER - len(counter), box.bottom - 1, counter, "faint")
    if chosen is not None and _POINTER + width(labels[chosen]) > box.width:
        # Enter would play this one, so none of it may be cut off for the sake of the others.
        for row, text in enumerate(wrap(labels[chosen], box.width - _POINTER)[: box.height]):
            sheet.write(
                box.row(row), ("  " if row else "▸ ", "bold preview"), (text, "bold preview")
            )
        return
    x = box.x
    for column in next(page for page in pages if page[-1][-1] >= (chosen or 0)):
        column_width = _width_of(labels, column)
        for row, index in enumerate(column):
            cell = Box(x, box.y + row, min(column_width, box.right - x))
            pointer, ink = ("▸ ", "bold preview") if index == chosen else ("  ", "")
            sheet.write(cell, (pointer, ink), (labels[index], ink))
            sheet.on_click(cell, partial(on_choice, index))
        x += column_width + _GAP


def _pages(labels: Sequence[str], rows: int, room: int) -> list[list[range]]:
    pages: list[list[range]] = []
    used = room
    for first in range(0, len(labels), rows):
        column = range(first, min(first + rows, len(labels)))
        if used + _width_of(labels, column) > room:
            pages.append([])
            used = 0
        pages[-1].append(column)
        used += _width_of(labels, column) + _GAP
    return pages


def _width_of(labels: Sequence[str], column: range) -> int:
    return _POINTER + max(width(labels[index]) for index in column)
