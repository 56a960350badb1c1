"""The colours that a terminal really has, no fewer and no more."""

import os
import subprocess
import sys

import pytest

from dog_tui.tui.terminal.colour_depth import TRUE_COLOUR, colour_count
from tests.requirements import require_program

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no TERM")


@pytest.mark.parametrize(
    ("variables", "colours"),
    [
        ("TERM=alacritty", TRUE_COLOUR),
        ("TERM=xterm-kitty", TRUE_COLOUR),
        ("TERM=xterm-ghostty", TRUE_COLOUR),
        ("TERM=foot-extra", TRUE_COLOUR),
        ("TERM=tmux-direct", TRUE_COLOUR),
        ("TERM=xterm-256color COLORTERM=truecolor", TRUE_COLOUR),
        ("TERM=xterm-256color", 256),
        ("TERM=screen-256color-bce", 256),
        ("TERM=screen.xterm-256color STY=1.pts-0 COLORTERM=truecolor", 256),
        ("TERM=screen STY=1.pts-0 COLORTERM=truecolor", 16),
        ("TERM=linux COLORTERM=truecolor", 16),
        ("TERM=xterm", 16),
        ("TERM=xterm NO_COLOR=", 16),
        ("TERM=never-heard-of", 16),
        ("", 16),
        ("TERM=vt100", 0),
        ("TERM=xterm-mono", 0),
        ("TERM=alacritty NO_COLOR=1", 0),
    ],
)
def test_by_the_environment(variables, colours):
    assert colour_count(dict(pair.split("=") for pair in variables.split())) == colours


@pytest.mark.parametrize(("entry", "colours"), [("colors#256", 256), ("colors#88", 16), ("am", 0)])
def test_an_unknown_name_is_looked_up_in_terminfo(tmp_path, entry, colours):
    (tmp_path / "source").write_text(f"kennel|a made-up terminal,\n\t{entry},\n")
    subprocess.run([require_program("tic"), "-o", tmp_path, tmp_path / "source"], check=True)
    environment = {"TERM": "kennel", "TERMINFO": str(tmp_path), "PATH": os.environ["PATH"]}
    assert colour_count(environment) == colours
