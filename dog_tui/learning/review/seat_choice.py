"""Whose play is reviewed when a kept game is opened."""

from dog_net.storage.finished_games import FinishedGame
from dog_tui.story.words.seatings import seating_of_game


def seat_of(game: FinishedGame, name: str) -> int | None:
    names = enumerate(game.names)
    return next((seat for seat, each in names if each.casefold() == name.casefold()), None)


def seat_named(game: FinishedGame, text: str) -> int | None:
    """By a number from 1, as at the table, or by a player's name."""
    numbers = {str(seat + 1): seat for seat in range(len(game.names))}
    return numbers.get(text, seat_of(game, text))


def usual_seat(game: FinishedGame) -> int:
    """That of whoever kept the game, or else the first person's."""
    if game.me is not None:
        return game.me
    bots = seating_of_game(game).bots
    return next((seat for seat in range(len(game.names)) if seat not in bots), 0)
