import secrets
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.requirements import missing

# These tests read /proc and use terminals and namespaces.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]

LAN = str(Path(__file__).parents[2] / "scripts" / "lan")


@pytest.fixture
def machine(tmp_path):
    """Makes machines, and ends whatever was started on them."""
    from tests.e2e.machines import Machine

    with ExitStack() as cleanup:
        yield lambda name="host", prefix=(): Machine(tmp_path / name, cleanup, prefix)


@pytest.fixture
def network():
    name = f"dog{secrets.token_hex(4)}"
    yield name
    subprocess.run([LAN, "down", name], capture_output=True)


@pytest.fixture
def lan(network, machine):
    """Makes so many machines, 10.77.0.1 and on, whose switch leads nowhere else."""

    def build(count):
        made = subprocess.run([LAN, "up", network, str(count)], capture_output=True, text=True)
        if made.returncode:
            missing(f"network namespaces: {made.stderr.strip()}")
        return [machine(f"m{n}", [LAN, "exec", network, str(n)]) for n in range(1, count + 1)]

    return build
