"""The ledger of finished games as lines that fit a width."""

from collections.abc import Sequence

from dog_tui.history.ledger_text import LedgerPage, LedgerTable
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.tui.drawing.text_cells import cut, width

_LEAST_NAME_WIDTH = 14


def fitted_ledger(page: LedgerPage, problems: Sequence[str], room: int) -> list[TextLine]:
    lines = [TextLine(problem, Tone.PROBLEM) for problem in problems]
    lines.append(TextLine(page.summary, Tone.STORY))
    for table in page.tables:
        lines += _table_lines(table, room)
    if page.records:
        lines += [TextLine(page.records_title, Tone.CHAPTER), *map(TextLine, page.records)]
    return lines


def _table_lines(table: LedgerTable, room: int) -> list[TextLine]:
    """The last columns are left out where the window is narrow."""
    rows = [table.columns, *table.rows]
    widths = [max(map(width, column)) + 2 for column in zip(*rows, strict=True)][1:]
    while len(widths) > 2 and sum(widths) + _LEAST_NAME_WIDTH > room:
        widths.pop()
    names = max(4, room - sum(widths))

    def aligned(row: tuple[str, ...]) -> str:
        name = cut(row[0], names)
        return name + " " * (names - width(name)) + "".join(map(str.rjust, row[1:], widths))

    return [
        TextLine(aligned(table.columns), Tone.CHAPTER),
        *(TextLine(aligned(row)) for row in table.rows),
    ]
