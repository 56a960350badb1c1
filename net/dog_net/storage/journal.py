"""The file of a save. It only ever grows, a checksummed line at a time.

A crash can tear only the last line, of which nobody had been told. A bad line anywhere else is
damage, and the file is then left alone.
"""

import contextlib
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from dog_net.storage.file_lock import FileLock, InodeLock
from dog_net.storage.files import (
    FileError,
    FileProblem,
    Saved,
    check_format,
    read_file,
    sync_to_disk,
    write_atomically,
)
from dog_net.table.save_format import SaveRecord

SUFFIX = ".dogsave"
SUFFIXES = (SUFFIX, ".superseded")  # Release 1.1 gave the latter to a table that had moved on.
FIRST_LINE = 2  # The number of the first line after the format's name.
_FORMAT, _VERSION = "dog-save", 3
_HEADER = f"{_FORMAT} {_VERSION}\n".encode()
_DECODER: msgspec.json.Decoder[SaveRecord] = msgspec.json.Decoder(SaveRecord)


class Contents(NamedTuple):
    records: list[SaveRecord]
    data: bytes  # Without a torn last line.


def read_journal(path: Path) -> Contents:
    """Raises `FileError`."""
    first, *rows = read_file(path).split(b"\n")
    check_format(path, first, _FORMAT, _VERSION)
    # What follows the last newline is torn. So is a last line with a hole of zeros in it, since
    # a disk may write its blocks in any order.
    if rows and not rows.pop() and rows and b"\0" in rows[-1]:
        rows.pop()
    records = []
    for number, row in enumerate(rows, start=FIRST_LINE):
        checksum, _, body = row.partition(b" ")
        if checksum != _checksum(body):
            raise FileError(path, FileProblem.DAMAGED, number)
        try:
            records.append(_DECODER.decode(body))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise FileError(path, FileProblem.DAMAGED, number) from error
    return Contents(records, b"\n".join([first, *rows, b""]))


def is_save(path: Path) -> bool:
    """Whether a file is meant to be one, however damaged it is."""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return path.suffix in SUFFIXES or file.read(64).startswith(f"{_FORMAT} ".encode())
    return path.suffix in SUFFIXES


class Journal:
    """Its methods block, and one that fails raises `OSError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: FileLock | None = None
        self._inode_lock = InodeLock(path)
        self._data = bytearray()
        self._on_disk = 0
        self._is_outdated = False

    @property
    def behind(self) -> bool:
        return self._on_disk < len(self._data)

    @property
    def saved(self) -> Saved:
        if not self._on_disk:
            return Saved.NOT
        return Saved.PARTLY if self.behind else Saved.WHOLLY

    def resume(self) -> list[SaveRecord]:
        """Reads an earlier host's file, to go on with it. Raises `FileError`."""
        read_journal(self.path)  # So that no lock appears beside a file that is no save.
        if not self._inode_lock.take():
            raise FileError(self.path, FileProblem.IN_USE)
        # Where no lock file can be made, the game goes on and `flush` fails.
        with contextlib.suppress(OSError):
            if not self._take():
                raise FileError(self.path, FileProblem.IN_USE)
        records, data = read_journal(self.path)
        self._data, self._on_disk = bytearray(data), len(data)
        if not data.startswith(_HEADER):  # The next write replaces the file, under today's version.
            self._data, self._is_outdated = bytearray(_HEADER + data.partition(b"\n")[2]), True
        return records

    def start_new(self) -> None:
        self._data, self._on_disk = bytearray(_HEADER), 0

    def add(self, records: Sequence[SaveRecord]) -> None:
        for record in records:
            body = msgspec.json.encode(record)
            self._data += b"%s %s\n" % (_checksum(body), body)

    def flush(self) -> None:
        """Puts every line on disk, also those that an earlier try could not."""
        if not self.behind:
            return
        if not self._take():
            raise BlockingIOError(f"another host has {self.path}")
        if self._on_disk and self.path.exists() and not self._is_outdated:
            with self.path.open("r+b") as file:
                file.truncate(self._on_disk)
                file.seek(self._on_disk)
                file.write(self._data[self._on_disk :])
                file.flush()
                sync_to_disk(file.fileno())
        else:
            self._on_disk = self._on_disk if self.path.exists() else 0
            write_atomically(self.path, bytes(self._data))
            self._is_outdated = False
            self._inode_lock.take()
        self._on_disk = len(self._data)

    def delete(self) -> None:
        self._data, self._on_disk = bytearray(), 0
        self.path.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        self._inode_lock.release()
        if self._lock:
            self._lock.release(remove=not self.path.exists())

    def _take(self) -> bool:
        self._lock = self._lock or FileLock(self.path)
        return self._lock.take()


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)
