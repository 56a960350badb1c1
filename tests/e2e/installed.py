"""Plays an installed `dog-tui`, given by its path, far from the checkout and its environment."""

import os
import sys
import tempfile
from contextlib import ExitStack, closing
from http.client import HTTPSConnection
from pathlib import Path

from dog_net.protocol.tls import client_context
from tests.e2e.machines import Machine
from tests.e2e.programs import PRIVATE, QUICK, Terminal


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

    host = player.start("host", "--headless", "--web-port", 0, *PRIVATE, program=program)
    port = int(host.expect(r"https://127\.0\.0\.1:(\d+)/#")[1])
    with closing(HTTPSConnection("127.0.0.1", port, context=client_context())) as browser:
        browser.request("GET", "/")
        assert b"page.js" in browser.getresponse().read()
    screen = player.start("host", "--web-port", 0, *PRIVATE, program=program, kind=Terminal)
    screen.expect("Point the camera")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, ExitStack() as cleanup:
        installed = Path(sys.argv[1]).resolve()
        os.chdir(home)
        os.environ.pop("PYTHONPATH", None)
        check([str(installed)], Machine(Path(home), cleanup))
    print("The installed game plays.")
