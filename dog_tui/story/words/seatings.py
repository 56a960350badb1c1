"""The `Seating` of a table, of a finished game, or of a list of names."""

from dog_net.protocol.codes import SeatKind
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_net.table.people import BOT_NAMES, free_letter
from dog_tui.language.seating import Seating


def seating_of(table: TableState) -> Seating:
    bots = (number for number, seat in enumerate(table.seats) if seat.kind is SeatKind.BOT)
    return Seating(table.names, table.letters, table.me, frozenset(bots))


def seating_by_names(
    names: tuple[str, ...], me: int | None, bots: frozenset[int] = frozenset()
) -> Seating:
    """Away from a table, where the letters have to be handed out again."""
    letters: list[str] = []
    for name in names:
        letters.append(free_letter(name, letters))
    return Seating(names, tuple(letters), me, bots)


def seating_of_game(game: FinishedGame) -> Seating:
    """A game of the first release knows its bots only by name."""
    bots = game.bots
    if bots is None:
        named = (seat for seat, name in enumerate(game.names) if name in BOT_NAMES)
        bots = frozenset(seat for seat in named if seat != game.me)
    return seating_by_names(game.names, game.me, bots)
