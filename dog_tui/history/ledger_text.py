"""The ledger as worded tables, as lines of text, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len

from dog_tui.history.ledger import Account, Ledger
from dog_tui.language.catalog import Catalog
from dog_tui.story.words.summaries import when

_FIGURES = ("games", "wins", "share", "streak", "best_streak", "catches", "caught")


class LedgerTable(NamedTuple):
    """The first column is the table's title over the names, and the others are figures."""

    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


class LedgerPage(NamedTuple):
    summary: str
    tables: list[LedgerTable]  # People, partnerships and bots, as far as there are any.
    records_title: str
    records: list[str]  # A sentence each.


def ledger_page(catalog: Catalog, ledger: Ledger) -> LedgerPage:
    groups = {
        "people": [account for account in ledger.players if not account.only_bots],
        "partnerships": ledger.partnerships,
        "bots": [account for account in ledger.players if account.only_bots],
    }
    headings = [catalog(f"ledger.column.{figure}") for figure in _FIGURES]
    tables = [
        LedgerTable((catalog(f"ledger.{key}"), *headings), [_row(each) for each in accounts])
        for key, accounts in groups.items()
        if accounts
    ]
    records = [
        catalog(
            f"ledger.record.{record.feat}",
            count=record.value,
            names=catalog.listing(list(record.names)),
            day=when(record.when).partition(" ")[0],
        )
        for record in ledger.records
    ]
    summary = catalog("ledger.games" if ledger.games else "ledger.empty", count=ledger.games)
    return LedgerPage(summary, tables, catalog("ledger.records"), records)


def ledger_lines(page: LedgerPage) -> Iterator[str]:
    """With the columns aligned across all tables."""
    yield page.summary
    rows = [row for table in page.tables for row in (table.columns, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for table in page.tables:
        yield ""
        yield from (_aligned(row, widths) for row in (table.columns, *table.rows))
    if page.records:
        yield from ("", page.records_title, *page.records)


def ledger_json(ledger: Ledger) -> dict[str, Any]:
    return {
        "games": ledger.games,
        "players": [
            {"name": account.names[0], **_totals(account), "bot": account.only_bots}
            for account in ledger.players
        ],
        "partnerships": [{"names": each.names, **_totals(each)} for each in ledger.partnerships],
        "records": {
            each.feat: {"value": each.value, "names": each.names, "when": each.when.isoformat()}
            for each in ledger.records
        },
    }


def _totals(account: Account) -> dict[str, int]:
    return {figure: getattr(account, figure) for figure in _FIGURES if figure != "share"}


def _row(account: Account) -> tuple[str, ...]:
    figures = {**_totals(account), "share": f"{account.wins / account.games:.0%}"}
    return (" & ".join(account.names), *(str(figures[figure]) for figure in _FIGURES))


def _aligned(row: Sequence[str], widths: list[int]) -> str:
    name, *figures = row
    padded = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
    return "  ".join([name + " " * (widths[0] - cell_len(name)), *padded])
