"""Who sits where, in words."""

from dog_net.protocol.codes import SeatKind
from dog_net.protocol.table_state import TableState
from dog_tui.language.catalog import Catalog
from dog_tui.story.words.teams_and_spectators import company


def roster(catalog: Catalog, table: TableState) -> list[str]:
    return [
        *(_seat(catalog, table, seat) for seat in range(len(table.seats))),
        *company(catalog, table),
    ]


def match_score(catalog: Catalog, table: TableState) -> str:
    """Games won at this table, across rematches."""
    wins = [
        f"{catalog.listing([table.seats[seat].name for seat in team])} {table.seats[team[0]].wins}"
        if len({table.seats[seat].wins for seat in team}) == 1
        else ", ".join(f"{table.seats[seat].name} {table.seats[seat].wins}" for seat in team)
        for team in table.rules.all_teams()
    ]
    return catalog("prompt.roster.score", wins="; ".join(wins))


def _seat(catalog: Catalog, table: TableState, index: int) -> str:
    seat = table.seats[index]
    if seat.kind is SeatKind.EMPTY:
        return catalog("prompt.roster.empty", number=index + 1)
    facts = {
        "you": index == table.me,
        "partner": index != table.me and table.me in table.rules.team(index),
        "bot": seat.kind is SeatKind.BOT,
        "owner": seat.owner,
        "away": seat.away,
        "stand_in": seat.stand_in,
    }
    notes = [
        catalog(f"prompt.roster.{key}", level=seat.level) for key, true in facts.items() if true
    ]
    name = f"{seat.name} ({', '.join(notes)})" if notes else seat.name
    return catalog("prompt.roster.seat", number=index + 1, name=name)
