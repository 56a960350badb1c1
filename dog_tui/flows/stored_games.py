"""The saved and the finished games on this machine."""

from contextlib import suppress
from pathlib import Path

from dog_net.client.seat_tokens import RememberedTable, forget_table, remembered_tables
from dog_net.storage import finished_games as archive
from dog_net.storage import saved_games as stored_saves
from dog_net.storage.files import FileError, FileProblem, last_changed
from dog_net.storage.finished_games import FinishedGame, KeptGame
from dog_net.storage.journal import is_save
from dog_net.storage.saved_games import SavedGame
from dog_tui.flows.error_text import file_problem, wording_file_errors
from dog_tui.history.game_facts import read_facts
from dog_tui.history.ledger import Ledger, ledger_of
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths


def saved_games(catalog: Catalog) -> tuple[list[SavedGame], list[str]]:
    found, errors = stored_saves.list_saves(paths.saves_folder())
    return found, [file_problem(catalog, error) for error in errors]


def delete_save(catalog: Catalog, save: SavedGame) -> None:
    with wording_file_errors(catalog):
        stored_saves.delete_save(save.path)


def guest_tables() -> list[RememberedTable]:
    """Other people's tables at which a seat may still be kept for me, the latest first."""
    return remembered_tables(paths.tokens_folder())


def forget_guest_table(table: RememberedTable) -> None:
    forget_table(paths.tokens_folder(), table.id)


def save_named(catalog: Catalog, name: str) -> SavedGame:
    with wording_file_errors(catalog):
        return stored_saves.read_save(_path_named(catalog, name))


def delete_named(catalog: Catalog, name: str) -> str:
    """Returns what to say of it. A damaged save goes too, but never some other kind of file."""
    path = _path_named(catalog, name)
    with wording_file_errors(catalog):
        try:
            done = catalog(
                "launch.saves.deleted", names=catalog.listing([*stored_saves.read_save(path).names])
            )
        except FileError:
            if not is_save(path):
                raise
            done = catalog("launch.saves.deleted_file", path=path)
        stored_saves.delete_save(path)
    return done


def latest_save(catalog: Catalog, solo: bool | None) -> SavedGame:
    found, errors = stored_saves.list_saves(paths.saves_folder())
    fitting = [save for save in found if solo in (None, save.solo) and not save.in_use]
    # An older game must not be resumed in silence in the place of a damaged one.
    since = last_changed(fitting[0].path) if fitting else 0.0
    for error in errors:
        if last_changed(error.path) >= since:
            problem = file_problem(catalog, error)
            advice = [catalog("launch.latest_unusable", problem=problem, id=error.path.stem)]
            advice += [catalog("launch.earlier_save", id=save.path.stem) for save in fitting[:1]]
            raise LaunchError(" ".join(advice))
    if not fitting:
        raise LaunchError(catalog("launch.no_fitting_save" if found else "launch.no_save"))
    return fitting[0]


def finished_games(catalog: Catalog, latest: int | None = None) -> tuple[list[KeptGame], list[str]]:
    found, errors = archive.list_games(paths.games_folder(), latest)
    return found, [file_problem(catalog, error) for error in errors]


def read_ledger(catalog: Catalog) -> tuple[Ledger, list[str]]:
    """With a worded problem for each file that is left out."""
    games, errors = read_facts(paths.games_folder(), paths.ledger_cache_file())
    problems = [catalog("ledger.skipped", problem=file_problem(catalog, e)) for e in errors]
    return ledger_of(games), problems


def load_game(catalog: Catalog, path: Path) -> FinishedGame:
    with wording_file_errors(catalog):
        try:
            return archive.read_game(path)
        except FileError as error:
            if error.problem is not FileProblem.NOT_A_GAME or not is_save(path):
                raise
        command = "solo" if stored_saves.read_save(path).solo else "host"
    raise LaunchError(catalog("launch.still_unfinished", path=path, command=command))


def _path_named(catalog: Catalog, name: str) -> Path:
    """A number or an id from the list, or else exactly that path."""
    found, errors = stored_saves.list_saves(paths.saves_folder())
    listed = {path.stem: path for path in (*(s.path for s in found), *(e.path for e in errors))}
    listed |= {str(number): save.path for number, save in enumerate(found, start=1)}
    if name in listed:
        return listed[name]
    with suppress(OSError, RuntimeError):  # Too long a name, or an unknown ~user.
        if name and (path := Path(name).expanduser()).exists():
            return path
    raise LaunchError(catalog("launch.no_such_save", name=name))
