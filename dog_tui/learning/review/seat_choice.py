"""Whose play is reviewed when a kept game is opened."""

from dog_net.protocol.sanitize import name_key
from dog_net.storage.finished_games import FinishedGame


def part_of(game: FinishedGame, name: str) -> tuple[FinishedGame, int] | None:
    """The game as that player's review sees it, and the seat. They may have played only a part."""
    wanted = name_key(name)
    for seat, label in enumerate(game.names):
        if name_key(label) == wanted:
            return game.featuring(game.players[seat].id), seat
    for maker in dict.fromkeys(filter(None, game.record.made_by)):
        featured = game.featuring(maker.id)
        if name_key(maker.name) == wanted and maker in featured.players:
            return featured, featured.players.index(maker)
    return None


def part_named(game: FinishedGame, text: str) -> tuple[FinishedGame, int] | None:
    """By a seat's number from 1, as at the table, or by a player's name."""
    numbers = {str(seat + 1): seat for seat in range(len(game.names))}
    return (game, numbers[text]) if text in numbers else part_of(game, text)


def usual_seat(game: FinishedGame) -> int:
    """That of whoever kept the game, or else the first person's."""
    if game.me is not None:
        return game.me
    return next((seat for seat in range(len(game.names)) if seat not in game.bots), 0)
