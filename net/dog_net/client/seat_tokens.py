"""The secret that gets a restarted client its seat back.

Each token is a file that its running client holds a lock on. A new client takes up only a
token that was made for the same table and name, and that nobody holds, so several clients under
one account keep their own seats. Among namesakes, the terminal decides.
"""

import contextlib
import os
import secrets
import sys
import time
from pathlib import Path

import msgspec

from dog_net.protocol.messages import Secret
from dog_net.storage.file_lock import FileLock
from dog_net.storage.files import write_atomically

_KEPT_FOR = 90 * 24 * 3600


class _Stored(msgspec.Struct):
    token: Secret
    name: str
    terminal: str = ""
    version: int = 1


class SeatToken:
    """Lives in memory only, unless it comes from `take_token`."""

    def __init__(
        self, secret: str | None = None, held: tuple[Path, FileLock] | None = None
    ) -> None:
        self.secret = secret or secrets.token_hex(16)
        self._held = held

    def release(self, *, forget: bool) -> None:
        if self._held:
            (path, lock), self._held = self._held, None
            if forget:
                with contextlib.suppress(OSError):
                    path.unlink()
            lock.release(remove=forget)


def take_token(folder: Path, table_id: str, name: str) -> SeatToken:
    """A disk that fails costs only the way back after a restart."""
    with contextlib.suppress(OSError):
        return _reuse(folder, table_id, name) or _make(folder, table_id, name)
    return SeatToken()


def _reuse(folder: Path, table_id: str, name: str) -> SeatToken | None:
    mine = []
    for path in sorted(folder.glob(f"{table_id}-*.token")):
        with contextlib.suppress(OSError, ValueError, RecursionError):
            stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
            if stored.name == name:
                mine.append((path, stored))
    terminal = _terminal()
    for path, stored in sorted(mine, key=lambda found: found[1].terminal != terminal):
        lock = FileLock(path)
        if lock.take():
            return SeatToken(stored.token, (path, lock))
    return None


def _make(folder: Path, table_id: str, name: str) -> SeatToken:
    for old in [*folder.glob("*.token"), *folder.glob("*.lock")]:
        with contextlib.suppress(OSError):
            if time.time() - old.stat().st_mtime > _KEPT_FOR:
                old.unlink()
    path = folder / f"{table_id}-{secrets.token_hex(4)}.token"
    lock = FileLock(path)
    lock.take()
    token = SeatToken(held=(path, lock))
    write_atomically(path, msgspec.json.encode(_Stored(token.secret, name, _terminal())))
    return token


def _terminal() -> str:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            return os.ttyname(0)
    return ""
