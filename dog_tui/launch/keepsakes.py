"""The saved and the finished games on this machine."""

from contextlib import suppress
from pathlib import Path

from dog_net import archive, saves
from dog_net.archive import FinishedGame, KeptGame
from dog_net.saves import SavedGame
from dog_tui import folders
from dog_tui.launch.failures import file_problem, wording_file_errors
from dog_tui.launcher import LaunchError
from dog_tui.story.words import Words


def saved_games(words: Words) -> tuple[list[SavedGame], list[str]]:
    found, errors = saves.list_saves(folders.saves_folder())
    return found, [file_problem(words, error) for error in errors]


def delete_save(words: Words, save: SavedGame) -> None:
    with wording_file_errors(words):
        saves.delete_save(save.path)


def save_named(words: Words, name: str) -> SavedGame:
    """By its number in the list, its id or its path."""
    path = Path(name).expanduser()
    found, errors = saves.list_saves(path.parent if path.is_file() else folders.saves_folder())
    for number, save in enumerate(found, start=1):
        if name == str(number) or path.stem == save.path.stem:
            return save
    for error in errors:
        if path.stem == error.path.stem:
            raise LaunchError(file_problem(words, error))
    raise LaunchError(words("launch.no_such_save", name=name))


def latest_save(words: Words, solo: bool | None) -> SavedGame:
    found, errors = saves.list_saves(folders.saves_folder())
    fitting = [save for save in found if solo in (None, save.solo) and not save.in_use]
    # An older game must not be resumed in silence in the place of a damaged one.
    since = _changed(fitting[0].path) if fitting else 0.0
    for error in errors:
        if _changed(error.path) >= since:
            raise LaunchError(words("launch.latest_unusable", problem=file_problem(words, error)))
    if not fitting:
        raise LaunchError(words("launch.no_fitting_save" if found else "launch.no_save"))
    return fitting[0]


def finished_games(words: Words) -> tuple[list[KeptGame], list[str]]:
    found, errors = archive.list_games(folders.games_folder())
    return found, [file_problem(words, error) for error in errors]


def load_game(words: Words, path: Path) -> FinishedGame:
    with wording_file_errors(words):
        return archive.read_game(path)


def _changed(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0.0
