"""Each folder here is named for a released commit, whose own program wrote the files in it.

`shown.json` has what that program showed of them. `options.jsonl` and `python-page.txt` are the
options and the Python page that it documented. Never edit any of them.
"""

import json
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

# The machines of tests/e2e read /proc and use terminals.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_stored_files.py"]


@pytest.fixture(params=["e5d80cf", "318548f"])
def release(request):
    return Path(__file__).with_name(request.param)


@pytest.fixture
def shown(release):
    return json.loads((release / "shown.json").read_text("utf-8"))


@pytest.fixture
def upgraded(release, tmp_path):
    """Makes a machine that runs today's code, in a home that the release left behind."""
    from tests.e2e.machines import Machine

    def make(sample):
        machine = Machine(tmp_path / sample, cleanup)
        places = {"data": machine.data, "config": machine.home / ".config/dog-tui"}
        for folder in (release / sample).iterdir():
            shutil.copytree(folder, places[folder.name], copy_function=shutil.copy)
        return machine

    with ExitStack() as cleanup:
        yield make
