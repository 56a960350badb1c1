"""Plays an installed `dog-tui`, given by its path, far from the checkout and its environment."""

import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.e2e.machines import Machine
from tests.e2e.programs import QUICK, Terminal


def check(program: list[str], player: Machine) -> None:
    game = player.start("solo", *QUICK, "--lang", "de", program=program)
    game.type("auto\n" * 2000)
    assert game.finish() == 0, game.text[-3000:]
    assert "Runde 1" in game.text and game.text.splitlines()[-1].startswith("Winners: ")

    screen = player.start("solo", *QUICK, "--theme", "phosphor", program=program, kind=Terminal)
    screen.expect("Which card do you give")
    screen.type("\x1b[C\r")
    screen.expect("YOUR TURN")
    player.start("learn", "--lang", "de", program=program).expect("Asta")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, ExitStack() as cleanup:
        installed = Path(sys.argv[1]).resolve()
        os.chdir(home)
        os.environ.pop("PYTHONPATH", None)
        check([str(installed)], Machine(Path(home), cleanup))
    print("The installed game plays.")
