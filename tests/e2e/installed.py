"""Plays an installed `dog-tui`, given by its path, far from the checkout and its environment.

It opens a browser, so run it under `scripts/lan run`.
"""

import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.e2e import thumb
from tests.e2e.browsers import chromium
from tests.e2e.machines import Machine
from tests.e2e.programs import PRIVATE, QUICK, Terminal


def play_alone(program: list[str], player: Machine) -> None:
    game = player.start("solo", *QUICK, "--lang", "de", program=program)
    game.type("auto\n" * 2000)
    assert game.finish() == 0, game.text[-3000:]
    assert "Runde 1" in game.text and game.text.splitlines()[-1].startswith("Winners: ")

    screen = player.start("solo", *QUICK, "--theme", "phosphor", program=program, kind=Terminal)
    screen.expect("Which card do you give")
    screen.type("\x1b[C\r")
    screen.expect("YOUR TURN")
    player.start("learn", "--lang", "de", program=program).expect("Asta")


def travel(program: list[str], player: Machine) -> None:
    journey = player.start("journey", "--pace", 0, "--seed", 1, program=program)
    journey.type("auto\n" * 2000)
    # Step by step, since the whole way can take longer than one wait may.
    while journey.expect("^> auto|^Journey: ")[0] == "> auto":
        pass
    assert journey.finish() == 0, journey.text[-3000:]


def host_a_phone(program: list[str], player: Machine) -> None:
    screen = player.start("host", "--web-port", 0, *PRIVATE, program=program, kind=Terminal)
    screen.expect("Point the camera")

    table = ["--headless", "--bots", 3, "--web-port", 0, *PRIVATE, *QUICK]
    host = player.start("host", *table, program=program)
    with chromium() as phone:
        phone.join(host.expect(r"(https://\S+/#\w+)\s")[1], "Vera")
        phone.expect(thumb.MY_MOVE)


if __name__ == "__main__":
    installed = Path(sys.argv[1]).resolve()
    os.environ.pop("PYTHONPATH", None)
    for check in (play_alone, travel, host_a_phone):
        with tempfile.TemporaryDirectory() as home, ExitStack() as cleanup:
            os.chdir(home)
            check([str(installed)], Machine(Path(home), cleanup))
    print(f"{installed} plays.")
