"""Who sits where and with whom, and who watches or waits for a seat."""

from dog_engine.variant import Teams
from dog_net.protocol.codes import SeatKind, Stage
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_net.table.people import free_letter
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.story.words.evening import terms_line

_KEY_SHOWN = 24  # Hex digits.


def seating_of(table: TableState) -> Seating:
    bots = (number for number, seat in enumerate(table.seats) if seat.kind is SeatKind.BOT)
    return Seating(table.names, table.letters, table.me, frozenset(bots), table.hints)


def seating_at_the_end(table: TableState, game: FinishedGame) -> Seating:
    """Each seat has the name of whom the game counts for, who may have left it since."""
    seats = zip(table.seats, game.players, game.names, strict=True)
    names = tuple(now.name if now.id == player.id else name for now, player, name in seats)
    return Seating(names, table.letters, table.me, game.bots, table.hints)


def seating_by_names(
    names: tuple[str, ...], me: int | None, bots: frozenset[int] = frozenset()
) -> Seating:
    """Away from a table, where the letters have to be handed out again."""
    letters: list[str] = []
    for name in names:
        letters.append(free_letter(name, letters))
    return Seating(names, tuple(letters), me, bots)


def seating_of_game(game: FinishedGame) -> Seating:
    return seating_by_names(game.names, game.me, game.bots)


def company(catalog: Catalog, table: TableState) -> list[str]:
    groups = {
        "watching": [name for name in table.spectators if name not in table.queue],
        "waiting": list(table.queue),
        "standing_up": [seat.name for seat in table.seats if seat.standing_up],
    }
    lines = [_teams(catalog, table)] if table.stage is Stage.LOBBY else []
    if table.stage is not Stage.OVER and (terms := terms_line(catalog, table)):
        lines.append(terms)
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
