"""What the program needs in order to start, and what it does not."""

import subprocess
import sys

import pytest

from dog_tui.cli import main
from dog_tui.cli.parser import COMMANDS
from tests.waiting import PATIENCE

MODULES_AT_THE_FIRST_FRAME = """
import sys
from dog_tui.cli import main, running
from dog_tui.tui.app import DogApp

def display(app, screen, frame):
    if frame and getattr(screen, "cursor", "") and app.return_code is None:
        print(*sys.modules, file=sys.__stdout__)
        app.exit()

running._has_full_screen = lambda: True
DogApp._display = display
DogApp.run_on_terminal = lambda app: app.run(headless=True)
main([])
"""


def test_the_title_is_drawn_before_the_game_the_bots_and_the_network_are_loaded():
    command = [sys.executable, "-c", MODULES_AT_THE_FIRST_FRAME]
    loaded = subprocess.check_output(command, text=True, timeout=PATIENCE).split()
    assert "dog_tui.tui.screens.title" in loaded
    too_early = (
        *("dog_engine.bots", "dog_engine.game", "dog_engine.events", "dog_engine.movegen"),
        *("dog_net.client", "dog_net.host", "dog_net.table", "dog_net.storage"),
        *("dog_tui.story", "dog_tui.prompt", "dog_tui.learning", "dog_tui.journey"),
        *("msgspec", "tomlkit", "zeroconf", "asyncssh", "aiohttp", "cryptography"),
    )
    assert [name for name in loaded if name.startswith(too_early)] == []


@pytest.fixture
def no_home(monkeypatch, tmp_path):
    """As for a user id that a container has made up."""

    def unknown(uid):
        raise KeyError(uid)

    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", unknown)
    for name in ("HOME", *(f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "STATE", "CACHE"))):
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    yield
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("no_home")
def test_with_no_home_folder_the_version_is_told_and_moves_are_listed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert main(["moves", "--json", "60/h/h/h", "0", "6"]) == 0
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 2 and err == ""


@pytest.mark.usefixtures("no_home")
@pytest.mark.parametrize("command", ["", *sorted(COMMANDS.keys() - {"advise"})])
def test_with_no_home_folder_every_other_command_says_so_in_one_line(command, capsys, monkeypatch):
    monkeypatch.setattr("socket.socket", None)  # None of them may get as far as the network.
    arguments = ["pup", "pup"] if command == "arena" else []
    assert main([*command.split(), *arguments]) == 2
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert out == "" and "no home folder" in line
