"""Draws a card's options as a list, a row each: down a column, or in several under a wide board."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from dog_tui.tui.drawing.cell_grid import UPPER_HALF, CellGrid, Span, spans_width
from dog_tui.tui.drawing.text_cells import first_that_fits, width
from dog_tui.tui.style.palette import AUTO, Palette

_COLUMN, _WIDEST_COLUMN = 26, 34
_HEAD_ROWS = 2  # The list's upper edge, and its title.
_ROWS_FOR_HEAD = 6
_WARNING, _OF_THE_ROW_ABOVE = "!", "└"


class Clickable(NamedTuple):
    spans: Sequence[Span]
    target: Hashable | None = None


class ListRow(NamedTuple):
    parts: Sequence[Clickable]
    asides: Sequence[str] = ("",)  # At the right edge, from the longest wording to the shortest.
    warning: str = ""  # A sign, and a row of its own if there is room.
    is_current: bool = False
    starts_group: bool = False


class OptionList(NamedTuple):
    title: str
    rows: Sequence[ListRow]
    more: str = ""  # Leads to the Joker's ranks.
    ranks: Sequence[Clickable] = ()  # Unless they are shown elsewhere.


def rows_for(options: OptionList, columns: int, most: int, free: int) -> int:
    """How many rows the list asks for, of `most`. It takes only `free` ones for gaps and notes."""
    fixed = _HEAD_ROWS * (most >= _ROWS_FOR_HEAD) + _foot_rows(options, columns, most)
    across = _columns_across(columns, most)
    airy = fixed + len(_with_air(options))
    return (
        airy
        if across == 1 and airy <= min(most, free)
        else min(most, fixed + _down(options, across))
    )


def draw_option_list(grid: CellGrid, palette: Palette, room: Region, options: OptionList) -> None:
    grid.fill(room, "track")
    across, foot = _columns_across(*room.size), _foot_rows(options, *room.size)
    if room.height - foot - _HEAD_ROWS >= min(_down(options, across), _ROWS_FOR_HEAD):
        edge = Span(UPPER_HALF, "background") if palette.has_pictures else Span("─", "line")
        grid.write(room.x, room.y, edge._replace(text=edge.text * room.width))
        grid.write(room.x + 1, room.y + 1, Span(options.title, bold=True), room=room.width - 1)
        room = room.shrink((_HEAD_ROWS, 0, 0, 0))
    rows, lines = room.height - foot, _with_air(options)
    is_airy = across == 1 and len(lines) <= rows
    if not is_airy:
        lines, rows = _scrolled(options.rows, max(1, rows) * across), max(1, rows)
    down = min(rows, len(lines)) if across == 1 else ceil(len(lines) / across)
    used = max(1, ceil(len(lines) / max(1, down)))
    columns = room.width if across == 1 else min(room.width // used, _WIDEST_COLUMN)
    for index, line in enumerate(lines):
        row = Region(room.x + index // down * columns, room.y + index % down, columns, 1)
        if isinstance(line, Span):
            grid.write(row.x + 1, row.y, line, room=columns - 1)
        else:
            _draw_row(grid, row, line)
    y = room.y + down
    if options.more and foot > len(rank_rows(options.ranks, room.width)):
        grid.write(room.x + 1, y, Span(options.more, "accent", bold=True), room=room.width - 1)
        y += 1
    draw_ranks(grid, Region(room.x, y, room.width, room.bottom - y), options.ranks)


def rank_rows(ranks: Sequence[Clickable], columns: int) -> list[list[Clickable]]:
    rows: list[list[Clickable]] = []
    free = 0
    for rank in ranks:
        if spans_width(rank.spans) > free:
            rows.append([])
            free = columns
        rows[-1].append(rank)
        free -= spans_width(rank.spans)
    return rows


def draw_ranks(grid: CellGrid, room: Region, ranks: Sequence[Clickable]) -> None:
    for y, row in zip(room.line_range, rank_rows(ranks, room.width), strict=False):
        _draw_parts(grid, Region(room.x, y, room.width, 1), row)


def _columns_across(columns: int, rows: int) -> int:
    return 1 if rows >= _ROWS_FOR_HEAD else max(1, columns // _COLUMN)


def _down(options: OptionList, across: int) -> int:
    return ceil(len(options.rows) / across)


def _foot_rows(options: OptionList, columns: int, rows: int) -> int:
    return len(rank_rows(options.ranks, columns)) + bool(options.more and rows >= _ROWS_FOR_HEAD)


def _with_air(options: OptionList) -> list[ListRow | Span]:
    """A Joker's outcomes stand in groups. Any other list has its warnings written out."""
    lines: list[ListRow | Span] = []
    for row in options.rows:
        if row.starts_group and lines:
            lines.append(Span(""))
        lines.append(row)
        if row.warning and not options.more:
            lines.append(Span(f"{_OF_THE_ROW_ABOVE} {row.warning}", "warning"))
    return [*lines, Span("")] if options.more and lines else lines


def _scrolled(rows: Sequence[ListRow], most: int) -> list[ListRow | Span]:
    """The page that has the current row. Its last line counts the rows on other pages."""
    if len(rows) <= most:
        return list(rows)
    page = max(1, most - 1)
    first = next((at for at, row in enumerate(rows) if row.is_current), 0) // page * page
    counts = (("↑", first), ("↓", len(rows) - first - page))
    others = "  ".join(f"{arrow} {count}" for arrow, count in counts if count > 0)
    lines: list[ListRow | Span] = [*rows[first : first + page], Span(others, "accent")]
    return lines[:most]


def _draw_row(grid: CellGrid, region: Region, row: ListRow) -> None:
    parts = [Clickable([Span("▸" if row.is_current else " ", bold=True)]), *row.parts]
    sign = _WARNING if row.warning else " "
    free = region.width - sum(spans_width(part.spans) for part in parts) - 2
    aside = first_that_fits(free, *row.asides, "")
    ending = [Span(aside, "faint"), Span(sign, "warning", bold=True)]
    if row.is_current:
        grid.fill(region, "chosen")
        parts = [part._replace(spans=list(map(_on_chosen, part.spans))) for part in parts]
        ending = list(map(_on_chosen, ending))
    grid.add_target(region, row.parts[0].target)
    _draw_parts(grid, region.shrink((0, 1, 0, 0)), parts)
    grid.write(region.right - width(aside) - 1, region.y, *ending)


def _on_chosen(span: Span) -> Span:
    return Span(span.text, AUTO, bold=True)


def _draw_parts(grid: CellGrid, row: Region, parts: Sequence[Clickable]) -> None:
    x = row.x
    for spans, target in parts:
        left, x = x, grid.write(x, row.y, *spans, room=row.right - x)
        if target is not None:
            grid.add_target(Region(left, row.y, x - left, 1), target)
