"""Who plays with whom at a table, who watches or waits for a seat, and the turn clock."""

from dog_engine.variant import Teams
from dog_net.protocol.codes import Stage
from dog_net.protocol.table_state import TableState
from dog_tui.language.catalog import Catalog
from dog_tui.story.words.evening import unusual_terms

_KEY_SHOWN = 24  # Hex digits.


def company(catalog: Catalog, table: TableState) -> list[str]:
    groups = {
        "watching": [name for name in table.spectators if name not in table.queue],
        "waiting": list(table.queue),
        "standing_up": [seat.name for seat in table.seats if seat.standing_up],
    }
    lines = [_teams(catalog, table)] if table.stage is Stage.LOBBY else []
    if table.stage is not Stage.OVER and (
        terms := unusual_terms(catalog, table.hints, table.first_to)
    ):
        lines.append(catalog("evening.terms", terms=", ".join(terms)))
    return lines + [
        catalog(f"company.{key}", names=catalog.listing(names), count=len(names))
        for key, names in groups.items()
        if names
    ]


def encryption(catalog: Catalog, key: str | None) -> list[str]:
    """With the start of the table's key, for people in one room to compare."""
    lines = [catalog("company.encryption.all")]
    if key:
        groups = " ".join(key[start : start + 4] for start in range(0, _KEY_SHOWN, 4))
        lines.append(catalog("company.encryption.key", key=groups))
    return lines


def _teams(catalog: Catalog, table: TableState) -> str:
    if table.rules.teams is Teams.SINGLES:
        return catalog("company.singles")
    names = [
        name or catalog("company.free_seat", number=seat + 1)
        for seat, name in enumerate(table.names)
    ]
    teams = (catalog.listing([names[seat] for seat in team]) for team in table.rules.all_teams())
    return catalog("company.teams", teams=catalog("company.against").join(teams))


def clock_line(catalog: Catalog, seconds: int, left: float | None = None) -> str:
    if not seconds:
        return catalog("company.clock.off")
    if left is None:
        return catalog("company.clock.on", seconds=seconds)
    return catalog("company.clock.left", count=round(left))
