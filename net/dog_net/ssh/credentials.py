"""The host's key, the passwords that SSH guests can give, and the wait after a wrong one."""

import asyncio
import os
import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from dog_net.ssh import KeyFileError, KeyProblem
from dog_net.storage.files import write_atomically

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 4.0
_MAX_ADDRESSES = 1024


def arrives_unchanged(password: str) -> bool:
    """SSH rewrites some characters of a password, such as `²`, and refuses emoji."""
    try:
        return saslprep(password) == unicodedata.normalize("NFC", password)
    except SASLPrepError:
        return False


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made once, so that returning guests are not warned of a changed key.

    One that cannot be written serves all the same, for as long as the server runs.
    """
    if not os.access(path, os.F_OK):
        key = asyncssh.generate_private_key("ssh-ed25519")
        try:
            write_atomically(path, key.export_private_key())
        except OSError:
            return key
    try:
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise KeyFileError(path, KeyProblem.UNUSABLE, detail=error.strerror or "") from error
    except ValueError as error:
        raise KeyFileError(path, KeyProblem.BAD_HOST_KEY) from error


@dataclass(slots=True)
class _Tries:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    pause: float = 0.0
    not_before: float = float("-inf")


class PasswordBackoff:
    """Makes each address wait longer after each wrong password."""

    def __init__(self) -> None:
        self._tries: dict[str, _Tries] = {}

    async def check(self, address: str, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """Tries are checked one at a time, and the right one waits too. So it gains nothing to
        open many connections, or to hang up when the answer is slow."""
        tries = self._tries[address] = self._tries.pop(address, _Tries())
        if len(self._tries) > _MAX_ADDRESSES:
            del self._tries[next(iter(self._tries))]
        clock = asyncio.get_running_loop().time
        async with tries.lock:
            await asyncio.sleep(tries.not_before - clock())
            if await is_right():
                tries.pause = 0.0
                return True
            tries.pause = min(max(2 * tries.pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            tries.not_before = clock() + tries.pause
            return False
