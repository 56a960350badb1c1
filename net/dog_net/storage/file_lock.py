"""A lock on a file that other processes respect, and that ends when its holder dies."""

import contextlib
import os
import sys
from pathlib import Path

from dog_net.storage.files import make_folder


class FileLock:
    def __init__(self, path: Path) -> None:
        import filelock

        self._file = path.parent / f"{path.name}.lock"
        self._lock = filelock.FileLock(self._file, blocking=False, mode=0o600, thread_local=False)

    def take(self) -> bool:
        """False if someone else holds it. Raises `OSError`."""
        if not self._lock.is_locked:
            make_folder(self._file.parent)
            with contextlib.suppress(TimeoutError):
                self._lock.acquire()
        return self._lock.is_locked

    def is_held_elsewhere(self) -> bool:
        """Only looks, so it makes no file and works in a read-only folder."""
        try:
            return self._file.exists() and not self.take()
        except OSError:
            return False
        finally:
            self.release()

    def release(self, *, remove: bool = False) -> None:
        """Only once the locked file is gone is it safe to remove the lock's own file."""
        held = self._lock.is_locked
        self._lock.release()
        if held and remove:
            with contextlib.suppress(OSError):
                self._file.unlink()


class InodeLock:
    """A lock on a file itself, which can be had in a read-only folder too.

    It does not follow a file that is replaced, so it only adds to a `FileLock`. On Windows, where
    a read-only folder still takes new files, it does nothing.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def take(self) -> bool:
        """False if someone else holds it."""
        self.release()
        if sys.platform != "win32":
            import fcntl

            try:
                self._descriptor = os.open(self._path, os.O_RDONLY | os.O_NONBLOCK)
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                self.release()
                return not isinstance(error, BlockingIOError)
        return True

    def is_held_elsewhere(self) -> bool:
        try:
            return not self.take()
        finally:
            self.release()

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
