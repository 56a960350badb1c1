"""The ledger of finished games: people, partnerships and records."""

from textual import work

from dog_tui.history.ledger_text import LedgerPage, LedgerTable, ledger_page
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.tui.drawing.text_cells import cut, width
from dog_tui.tui.screens.text_page import TextScreen
from dog_tui.tui.widgets.text_log import TextLog

_LEAST_NAME_WIDTH = 14


class LedgerScreen(TextScreen):
    def __init__(self) -> None:
        super().__init__()
        self._page: LedgerPage | None = None
        self._problems: list[str] = []

    def on_mount(self) -> None:
        self._load()

    def heading(self) -> str:
        return self.catalog("ledger.title")

    def lines(self) -> list[TextLine]:
        page = self._page
        if page is None:
            return [TextLine(self.catalog("screens.ledger.loading"), Tone.TABLE)]
        lines = [TextLine(problem, Tone.PROBLEM) for problem in self._problems]
        lines.append(TextLine(page.summary, Tone.STORY))
        for table in page.tables:
            lines += _table_lines(table, self.query_one(TextLog).size.width - 1)
        if page.records:
            lines += [TextLine(page.records_title, Tone.CHAPTER), *map(TextLine, page.records)]
        return lines

    @work
    async def _load(self) -> None:
        ledger, self._problems = await self.app.launcher.ledger()
        self._page = ledger_page(self.catalog, ledger)
        self.call_after_refresh(self.show)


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
