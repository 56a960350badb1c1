import asyncio
import gc
import signal
import tempfile
from pathlib import Path

import pytest

from dog_tui.settings import paths


def pytest_configure():
    """A shell's background job ignores Ctrl+C, and so would every program that a test starts."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Searching all that is loaded for garbage, again and again, slows the whole suite."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_asyncio_loop_factories():
    """The loop that the game runs on, which is not the default of Windows."""
    return {"selector": asyncio.SelectorEventLoop}


@pytest.fixture(autouse=True)
def empty_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real settings and saves, or depends on the real locale."""
    # `mktemp` would search all earlier homes for a free number.
    home = Path(tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    # On Windows platformdirs asks the system, and heeds no variable but its own.
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "data"))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "DOG_TUI_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    for path in (paths.config_folder(), paths.saves_folder(), paths.log_file()):
        assert path.is_relative_to(home), f"the tests would use the real {path}"
    return home
