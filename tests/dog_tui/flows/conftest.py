import io
import sys

import pytest

from dog_tui.plain import run_plain
from dog_tui.settings.model import Settings, SettingsStore


@pytest.fixture
def piped(monkeypatch, capsys):
    """Runs a flow in line mode, and returns what it printed."""

    def run(flow, script, store=None, **settings):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script.encode()), "utf-8"))
        assert run_plain(store or SettingsStore(Settings(**settings)), flow) == 0
        return capsys.readouterr().out

    return run
