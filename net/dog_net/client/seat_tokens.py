"""The secret that gets a restarted client its seat back, and where that seat is.

Each token is a file that its running client holds a lock on. A new client takes up only a
token that was made for the same table and name, and that nobody holds, so several clients under
one account keep their own seats. Among namesakes, the terminal decides.

A disk that fails costs only the way back after a restart.
"""

import contextlib
import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.messages import Key, Port, Secret
from dog_net.protocol.sanitize import clean, clean_name
from dog_net.protocol.table_state import Count
from dog_net.storage.file_lock import FileLock
from dog_net.storage.files import write_atomically

_KEPT_FOR = 90 * 24 * 3600
_VERSION = 2
_FILE_NAME = re.compile(r"([0-9a-f]{16})-\w+\.token")


class KnownHost(msgspec.Struct, frozen=True):
    key: Key
    token: Secret


class StoredToken(msgspec.Struct, frozen=True):
    token: Secret
    name: str
    terminal: str = ""
    version: int = 1
    # The following are filled in once the token has a seat.
    table_name: str = ""
    addresses: tuple[tuple[str, Port], ...] = ()
    unfinished: Count = 0  # The game that was running.
    # Once there is one, no other key is shown a token. Release 1.1 added one at each takeover.
    hosts: tuple[KnownHost, ...] = ()


@dataclass(frozen=True, slots=True)
class RememberedTable:
    """A table at which a seat may still be kept for someone of this account."""

    id: str
    name: str  # Empty, like `addresses`, for a token of the first release.
    addresses: tuple[Address, ...]
    names: tuple[str, ...]
    last_seen: datetime


class SeatToken:
    def __init__(
        self, stored: StoredToken, path: Path | None, lock: FileLock | None = None
    ) -> None:
        """Without a `path` it lives in memory only."""
        self.stored = stored
        self._path = path
        self._lock = lock
        self._is_saved = lock is not None

    def save(self, stored: StoredToken) -> None:
        if stored == self.stored and self._is_saved:
            return
        self.stored, self._is_saved = stored, True
        if self._path:
            with contextlib.suppress(OSError):
                self._lock = self._lock or FileLock(self._path)
                self._lock.take()
                write_atomically(self._path, msgspec.json.encode(stored))

    def update(self, stored: StoredToken) -> None:
        """Like `save`, but a token that is not on disk yet stays in memory."""
        if self._is_saved:
            self.save(stored)
        self.stored = stored

    def release(self, *, forget: bool) -> None:
        path, lock = self._path, self._lock
        self._path = self._lock = None
        if path and lock:
            with contextlib.suppress(OSError):
                if forget:
                    path.unlink()
                else:
                    os.utime(path)
            lock.release(remove=forget)


def new_token(folder: Path | None, table_id: str, name: str) -> SeatToken:
    """It is not on disk until it is saved."""
    stored = StoredToken(secrets.token_hex(16), name, _terminal(), _VERSION)
    return SeatToken(
        stored, folder / f"{table_id}-{secrets.token_hex(4)}.token" if folder else None
    )


def take_token(folder: Path, table_id: str, name: str) -> SeatToken:
    """The token that this name had at the table, or else a new one."""
    with contextlib.suppress(OSError):
        if token := _reuse(folder, table_id, name):
            return token
        _delete_expired(folder)
    return new_token(folder, table_id, name)


def remembered_tables(folder: Path) -> list[RememberedTable]:
    """The newest first. A seat that a running program has is left out."""
    seats: dict[str, list[tuple[float, StoredToken]]] = {}
    for path, stored in _read_all(folder, "*"):
        found = _FILE_NAME.fullmatch(path.name)
        had_a_seat = stored.addresses or stored.version == 1
        if found and had_a_seat and not FileLock(path).is_held_elsewhere():
            with contextlib.suppress(OSError):
                seats.setdefault(found[1], []).append((path.stat().st_mtime, stored))
    tables = [_remembered(table_id, tokens) for table_id, tokens in seats.items()]
    return sorted(tables, key=lambda table: table.last_seen, reverse=True)


def forget_table(folder: Path, table_id: str) -> None:
    for path, stored in _read_all(folder, table_id):
        with contextlib.suppress(OSError):
            if (lock := FileLock(path)).take():
                SeatToken(stored, path, lock).release(forget=True)


def _remembered(table_id: str, tokens: list[tuple[float, StoredToken]]) -> RememberedTable:
    last_seen, latest = max(tokens, key=lambda token: token[0])
    return RememberedTable(
        table_id,
        clean(latest.table_name, limits.TABLE_NAME_LENGTH),
        tuple(Address(clean(host, 255), port) for host, port in latest.addresses),
        tuple(clean_name(stored.name) for _, stored in tokens),
        datetime.fromtimestamp(last_seen, UTC),
    )


def _read_all(folder: Path, table_id: str) -> Iterator[tuple[Path, StoredToken]]:
    for path in sorted(folder.glob(f"{table_id}-*.token")):
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=StoredToken)
        except (OSError, ValueError, RecursionError):
            continue
        yield path, stored


def _reuse(folder: Path, table_id: str, name: str) -> SeatToken | None:
    mine = [(path, stored) for path, stored in _read_all(folder, table_id) if stored.name == name]
    terminal = _terminal()
    for path, stored in sorted(mine, key=lambda found: found[1].terminal != terminal):
        lock = FileLock(path)
        try:
            is_free = lock.take()
        except OSError:  # In a read-only folder the token still opens its seat.
            return SeatToken(stored, None)
        if is_free:
            return SeatToken(stored, path, lock)
    return None


def _delete_expired(folder: Path) -> None:
    for old in [*folder.glob("*.token"), *folder.glob("*.lock")]:
        with contextlib.suppress(OSError):
            if time.time() - old.stat().st_mtime > _KEPT_FOR:
                old.unlink()


def _terminal() -> str:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            return os.ttyname(0)
    return ""
