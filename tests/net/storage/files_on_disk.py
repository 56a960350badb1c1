"""Samples of each version of the stored files, the refusal of a bad one, and a full disk."""

import errno
from pathlib import Path

import pytest

from dog_net.storage.files import FileError

SAMPLES = Path(__file__).parents[1] / "samples"


def failure(read, path):
    before = path.read_bytes()
    with pytest.raises(FileError) as caught:
        read(path)
    assert path.read_bytes() == before and str(path) in str(caught.value)
    return caught.value


def no_space(*_):
    """In place of a function that writes."""
    raise OSError(errno.ENOSPC, "No space left on device")
