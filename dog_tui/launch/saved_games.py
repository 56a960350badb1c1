"""The saved and the finished games on this machine."""

from contextlib import suppress
from pathlib import Path

from dog_net import saves
from dog_net.storage import finished_games as archive
from dog_net.storage.files import FileError, Problem
from dog_net.storage.finished_games import FinishedGame, KeptGame
from dog_net.storage.saved_games import SavedGame
from dog_tui.i18n.catalog import Words
from dog_tui.launch.api import LaunchError
from dog_tui.launch.error_text import file_problem, wording_file_errors
from dog_tui.settings import paths as folders


def saved_games(words: Words) -> tuple[list[SavedGame], list[str]]:
    found, errors = saves.list_saves(folders.saves_folder())
    return found, [file_problem(words, error) for error in errors]


def delete_save(words: Words, save: SavedGame) -> None:
    with wording_file_errors(words):
        saves.delete_save(save.path)


def save_named(words: Words, name: str) -> SavedGame:
    with wording_file_errors(words):
        return saves.read_save(_path_named(words, name))


def delete_named(words: Words, name: str) -> str:
    """Returns what to say of it. A damaged save goes too, but never some other kind of file."""
    path = _path_named(words, name)
    with wording_file_errors(words):
        try:
            done = words(
                "launch.saves.deleted", names=words.listing([*saves.read_save(path).names])
            )
        except FileError:
            if not saves.is_save(path):
                raise
            done = words("launch.saves.deleted_file", path=path)
        saves.delete_save(path)
    return done


def latest_save(words: Words, solo: bool | None) -> SavedGame:
    found, errors = saves.list_saves(folders.saves_folder())
    fitting = [save for save in found if solo in (None, save.solo) and not save.in_use]
    # An older game must not be resumed in silence in the place of a damaged one.
    since = _changed(fitting[0].path) if fitting else 0.0
    for error in errors:
        if _changed(error.path) >= since:
            problem = file_problem(words, error)
            advice = [words("launch.latest_unusable", problem=problem, id=error.path.stem)]
            advice += [words("launch.earlier_save", id=save.path.stem) for save in fitting[:1]]
            raise LaunchError(" ".join(advice))
    if not fitting:
        raise LaunchError(words("launch.no_fitting_save" if found else "launch.no_save"))
    return fitting[0]


def finished_games(words: Words) -> tuple[list[KeptGame], list[str]]:
    found, errors = archive.list_games(folders.games_folder())
    return found, [file_problem(words, error) for error in errors]


def load_game(words: Words, path: Path) -> FinishedGame:
    with wording_file_errors(words):
        try:
            return archive.read_game(path)
        except FileError as error:
            if error.problem is not Problem.NOT_A_GAME or not saves.is_save(path):
                raise
        command = "solo" if saves.read_save(path).solo else "host"
    raise LaunchError(words("launch.still_unfinished", path=path, command=command))


def _path_named(words: Words, name: str) -> Path:
    """A number or an id from the list, or else exactly that path."""
    found, errors = saves.list_saves(folders.saves_folder())
    listed = {path.stem: path for path in (*(s.path for s in found), *(e.path for e in errors))}
    listed |= {str(number): save.path for number, save in enumerate(found, start=1)}
    if name in listed:
        return listed[name]
    with suppress(OSError, RuntimeError):  # Too long a name, or an unknown ~user.
        if name and (path := Path(name).expanduser()).exists():
            return path
    raise LaunchError(words("launch.no_such_save", name=name))


def _changed(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0.0
