"""Atomic writes on a real disk."""

import errno
import os
import stat
import sys
from unittest import mock

import pytest

from dog_net.storage.files import write_atomically


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOTSUP])
def test_a_drive_that_cannot_sync_has_the_file_all_the_same(tmp_path, monkeypatch, code):
    monkeypatch.setattr(os, "fsync", mock.Mock(side_effect=OSError(code, "no fsync here")))
    write_atomically(tmp_path / "file", b"kept")
    assert (tmp_path / "file").read_bytes() == b"kept"


@pytest.mark.skipif(sys.platform != "linux", reason="only there is `fsync` all that is called")
def test_a_disk_that_fails_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    write_atomically(path := tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", mock.Mock(side_effect=OSError(errno.EIO, "bad disk")))
    with pytest.raises(OSError, match="bad disk"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
@pytest.mark.parametrize(("keep_mode", "mode"), [(False, 0o600), (True, 0o644)])
def test_a_link_stays_a_link_and_the_mode_is_private_unless_kept(tmp_path, keep_mode, mode):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch()
    target.chmod(0o644)
    link.symlink_to(target)
    write_atomically(link, b"new", keep_mode=keep_mode)
    assert link.is_symlink() and target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == mode
