"""The `Seating` of a table, of a finished game, or of a list of names."""

from dog_net.protocol.codes import SeatKind
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_net.table.people import free_letter
from dog_tui.language.seating import Seating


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
