"""The first release, taken from this project's history, to run beside today's code."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.requirements import missing

FIRST_RELEASE = "e5d80cf571bae3d75312a3af52a84f745408aef9"
SOURCE_ROOTS = (".", "engine", "net", "themes")

# The machines of tests/e2e read /proc and use terminals.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture(scope="session")
def first_release():
    """A folder with the files of that commit."""
    with tempfile.TemporaryDirectory() as scratch:
        archive, folder = Path(scratch, "release.zip"), Path(scratch, "release")
        command = ["git", "archive", "--output", archive, FIRST_RELEASE]
        root = Path(__file__).parents[2]
        if not shutil.which("git") or subprocess.run(command, cwd=root).returncode:
            missing(f"git, and commit {FIRST_RELEASE[:7]} in the history (git fetch --unshallow)")
        shutil.unpack_archive(archive, folder)
        yield folder


@pytest.fixture
def machine(first_release, tmp_path):
    """Makes a machine that runs the "old" or the "new" release. Those of one name share a home."""
    from tests.e2e.machines import Machine

    def make(release, name):
        made = Machine(tmp_path / name, cleanup)
        if release == "old":
            roots = os.pathsep.join(str(first_release / root) for root in SOURCE_ROOTS)
            # Without the safe path, today's code in the working directory would come first.
            made.environment |= {"PYTHONPATH": roots, "PYTHONSAFEPATH": "1"}
        return made

    with ExitStack() as cleanup:
        yield make
