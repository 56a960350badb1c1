"""The unfinished games in a folder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from dog_net.storage.file_lock import FileLock
from dog_net.storage.files import FileError, FileProblem
from dog_net.storage.journal import FIRST_LINE, SUFFIX, read_journal
from dog_net.storage.save_format import Hosted, SaveRecord
from dog_net.table.saving import BrokenSave, restore
from dog_net.transport.listen import ListenOptions


@dataclass(frozen=True, slots=True)
class SavedGame:
    path: Path
    names: tuple[str, ...]
    round: int
    saved: datetime
    solo: bool
    door: ListenOptions | None  # As it was last hosted.
    in_use: bool


def read_save(path: Path) -> SavedGame:
    """Checks every move. Raises `FileError`."""
    lines = read_journal(path).lines
    hosted = last_hosted(lines)
    with blaming(path):
        room = restore(lines, hosted.headless)
    assert room.match
    try:
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except OSError as error:
        raise FileError.of(path, error) from error
    return SavedGame(
        path=path,
        names=tuple(occupant.name for occupant in room.everyone()),
        round=room.match.game.round,
        saved=saved,
        solo=room.setup.solo,
        door=None if hosted.port is None else ListenOptions(None, hosted.bind, hosted.announce),
        in_use=FileLock(path).is_anothers(),
    )


def list_saves(folder: Path) -> tuple[list[SavedGame], list[FileError]]:
    """The saves, newest first, and the files that cannot be resumed."""
    saves, errors = [], []
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            saves.append(read_save(path))
        except FileError as error:
            errors.append(error)
    return sorted(saves, key=lambda save: save.saved, reverse=True), errors


def delete_save(path: Path) -> None:
    """Raises `FileError`."""
    claim, gone = FileLock(path), False
    try:
        if not claim.take():
            raise FileError(path, FileProblem.IN_USE)
        path.unlink(missing_ok=True)
        gone = True
    except OSError as error:
        raise FileError(path, FileProblem.UNDELETABLE, detail=error.strerror or "") from error
    finally:
        claim.release(for_good=gone)


def last_hosted(lines: Sequence[SaveRecord]) -> Hosted:
    return next((line for line in reversed(lines) if isinstance(line, Hosted)), Hosted())


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Gives a `BrokenSave` its file and line."""
    try:
        yield
    except BrokenSave as broken:
        problem = FileProblem.ILLEGAL if broken.reason else FileProblem.DAMAGED
        raise FileError(path, problem, FIRST_LINE + broken.index, reason=broken.reason) from broken
