"""What all stored files share: how they are written, and how reading fails."""

import errno
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from dog_engine.illegal_move import Reason

_LARGEST_FILE = 32 * 1024 * 1024
# How network drives and shared folders say that they have no `fsync`. Nothing has gone wrong.
_CANNOT_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EBADF)


class FileProblem(StrEnum):
    UNREADABLE = "unreadable"  # `detail` has the system's message.
    UNDELETABLE = "undeletable"  # Likewise.
    NOT_A_GAME = "not-a-game"
    NEWER = "newer"
    DAMAGED = "damaged"
    ILLEGAL = "illegal"  # `reason` has the rule.
    UNFINISHED = "unfinished"
    IN_USE = "in-use"  # Another host is running this save.


class Saved(StrEnum):
    """How much of an unfinished game is on disk."""

    WHOLLY = "wholly"
    PARTLY = "partly"  # Up to the first move that the disk refused.
    NOT = "not"


class FileError(Exception):
    """A save or a finished game that cannot be used. The file is left as it is."""

    def __init__(
        self,
        path: Path,
        problem: FileProblem,
        line: int | None = None,
        *,
        detail: str = "",
        reason: Reason | None = None,
    ) -> None:
        place = f"{path}, line {line}" if line else path
        super().__init__(f"{place}: {problem} {reason or detail}".rstrip())
        self.path = path
        self.problem = problem
        self.line = line
        self.detail = detail
        self.reason = reason

    @classmethod
    def of(cls, path: Path, error: OSError) -> "FileError":
        return cls(path, FileProblem.UNREADABLE, detail=error.strerror or "")


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise FileError.of(path, error) from error
    if len(data) > _LARGEST_FILE:
        raise FileError(path, FileProblem.NOT_A_GAME)
    return data


def check_format(path: Path, first_line: bytes, name: str, newest: int) -> None:
    """A file opens with its format and version, as in `dog-save 1`."""
    match first_line.removeprefix(b"\xef\xbb\xbf").split():
        case [word, version] if word == name.encode() and version.isdigit() and len(version) < 9:
            if int(version) > newest:
                raise FileError(path, FileProblem.NEWER, 1)
        case _:
            raise FileError(path, FileProblem.NOT_A_GAME, 1)


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def sync_to_disk(descriptor: int) -> None:
    """Returns once the file would survive a loss of power, as far as its drive can promise."""
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` leaves the data in the drive's cache. Network drives refuse this instead.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise


def write_atomically(path: Path, data: bytes, *, keep_mode: bool = False) -> None:
    """Writes a file that only its owner can read. A crash leaves all of it or none.

    A symbolic link stays one. With `keep_mode`, a file that exists keeps its permissions.
    """
    path = Path(os.path.realpath(path))
    make_folder(path.parent)
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".part")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            sync_to_disk(handle)
        if keep_mode and path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """A new name is on disk only once its folder is."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:  # Windows opens no folder, and a drop box can only be written to.
        return
    try:
        sync_to_disk(descriptor)
    finally:
        os.close(descriptor)


def last_changed(path: Path) -> float:
    """Zero for a file that is gone."""
    with suppress(OSError):
        return path.stat().st_mtime
    return 0.0
