"""Finished games in the home folder of a test."""

from datetime import UTC, datetime, timedelta

from dog_net.storage.finished_games import FinishedGame, keep_game
from dog_tui.settings import paths
from tests.dog_tui.sample_games import finished_game

NEW_YEAR = datetime(2030, 1, 1, 12, tzinfo=UTC)


def keep(day, winners, losers):
    game = FinishedGame.of(finished_game(), "ABCD", NEW_YEAR + timedelta(day))
    teams = [winners, losers] if 0 in game.winners else [losers, winners]
    names = tuple(teams[seat % 2][seat // 2] for seat in range(4))
    return keep_game(paths.games_folder(), FinishedGame.of(game.record, names, game.ended))
