"""The host's key, and the passwords that SSH guests can give."""

import os
import secrets
import unicodedata
from pathlib import Path

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from dog_net.ssh import KeyFileError, KeyProblem
from dog_net.storage.files import write_atomically

# Spelt alike in English and German.
_WORDS = """
    album alibi anorak aroma atlas avocado banjo bikini bingo bison bonus delta diesel domino
    dynamo echo espresso festival film finger flamingo forum gala gecko gold golf gorilla hamster
    hobby hotel jaguar judo karate kiwi koala lava mango marathon moment motor museum nest oregano
    panda papaya park pasta piano pilot pizza planet pony puma radio ring risotto safari salami
    sofa tango taxi tennis tiger zebra
""".split()  # noqa: SIM905


def spoken_password() -> str:
    """One of 23 million, which is plenty where wrong tries are slowed."""
    return "-".join([*(secrets.choice(_WORDS) for _ in range(3)), str(10 + secrets.randbelow(90))])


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
