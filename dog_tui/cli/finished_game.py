"""The finished game that a command's FILE argument names."""

import os
from pathlib import Path

from dog_net.storage.finished_games import FinishedGame
from dog_tui.cli.errors import UsageError
from dog_tui.flows import stored_games
from dog_tui.language.catalog import Catalog

FILE_HELP = "or a number from `dog-tui replay --list` (default: the latest game)"


def finished_game(catalog: Catalog, name: str | None) -> FinishedGame:
    return stored_games.load_game(catalog, _path_of(catalog, name))


def _path_of(catalog: Catalog, name: str | None) -> Path:
    # Unlike `Path.exists`, this takes a name of any length.
    if name is not None and (not name.isdecimal() or os.access(name, os.F_OK)):
        return Path(name)
    games, problems = stored_games.finished_games(catalog)
    if not games:
        raise UsageError(problems[0] if problems else catalog("launch.no_finished_game"))
    for number, kept in enumerate(games, start=1):
        if name in (None, str(number)):
            return kept.path
    raise UsageError(catalog("launch.no_such_game", name=name))
