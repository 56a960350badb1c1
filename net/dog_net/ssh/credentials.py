"""The host's key, and the passwords that SSH guests can give."""

import os
import unicodedata
from pathlib import Path

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from dog_net.ssh import KeyFileError, KeyProblem
from dog_net.storage.files import write_atomically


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
