"""The unfinished games in a folder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from dog_engine.variant import Rules
from dog_net.protocol.codes import Stage
from dog_net.protocol.listen import ListenOptions
from dog_net.storage.file_lock import FileLock, InodeLock
from dog_net.storage.files import FileError, FileProblem
from dog_net.storage.journal import FIRST_LINE, SUFFIXES, read_journal
from dog_net.table.save_format import Hosted, SaveRecord, SshSettings
from dog_net.table.saving import BrokenSave, restore


@dataclass(frozen=True, slots=True)
class SavedGame:
    path: Path
    names: tuple[str, ...]
    round: int  # 0 in a lobby.
    saved: datetime
    solo: bool
    listen: ListenOptions | None  # As it was last hosted.
    in_use: bool
    stage: Stage = Stage.PLAYING
    rules: Rules = field(default_factory=Rules)
    companions: tuple[str, ...] = ()  # The other people at the host's terminal.
    ssh: SshSettings | None = None


def read_save(path: Path) -> SavedGame:
    """Checks every move. Raises `FileError`."""
    records = read_journal(path).records
    hosted = last_hosted(records)
    with locating_errors(path):
        data = restore(records, hosted.headless)
    try:
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except OSError as error:
        raise FileError.of(path, error) from error
    return SavedGame(
        path=path,
        names=tuple(occupant.name for occupant in data.everyone()),
        round=data.live.game.round if data.live else 0,
        saved=saved,
        solo=data.setup.solo,
        listen=None if hosted.port is None else ListenOptions(None, hosted.bind, hosted.announce),
        in_use=FileLock(path).is_held_elsewhere() or InodeLock(path).is_held_elsewhere(),
        stage=data.stage,
        rules=data.rules,
        companions=data.companions,
        ssh=hosted.ssh,
    )


def list_saves(folder: Path) -> tuple[list[SavedGame], list[FileError]]:
    """The saves, newest first, and the files that cannot be resumed."""
    saves, errors = [], []
    for path in sorted(path for suffix in SUFFIXES for path in folder.glob(f"*{suffix}")):
        try:
            saves.append(read_save(path))
        except FileError as error:
            errors.append(error)
    return sorted(saves, key=lambda save: save.saved, reverse=True), errors


def delete_save(path: Path) -> None:
    """Raises `FileError`."""
    lock, gone = FileLock(path), False
    try:
        if not lock.take():
            raise FileError(path, FileProblem.IN_USE)
        path.unlink(missing_ok=True)
        gone = True
    except OSError as error:
        raise FileError(path, FileProblem.UNDELETABLE, detail=error.strerror or "") from error
    finally:
        lock.release(remove=gone)


def last_hosted(records: Sequence[SaveRecord]) -> Hosted:
    return next((line for line in reversed(records) if isinstance(line, Hosted)), Hosted())


@contextmanager
def locating_errors(path: Path) -> Iterator[None]:
    """Turns a `BrokenSave` into a `FileError` that names the file and the line."""
    try:
        yield
    except BrokenSave as broken:
        problem = FileProblem.ILLEGAL if broken.reason else FileProblem.DAMAGED
        raise FileError(path, problem, FIRST_LINE + broken.index, reason=broken.reason) from broken
