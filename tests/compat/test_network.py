"""The first release and today's play at one table."""

import re
import sys

import pytest


def test_the_client_on_the_protocol_page_gets_a_seat_and_talks(machine, first_release):
    page = (first_release / "docs/protocol.md").read_text()
    [script] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    _, address = machine("new", "host").headless()
    client = machine("old", "guest").start(
        "-c", script, *address.split(":"), program=[sys.executable]
    )
    assert client.finish() == 0
    assert client.text.splitlines()[1:] == ["on seat 0", "Mia says Woof"]


@pytest.mark.parametrize("password", [[], ["--password", "Hündli"]], ids=["open", "private"])
@pytest.mark.parametrize(("hosting", "joining"), [("new", "old"), ("old", "new")])
def test_a_whole_game(machine, hosting, joining, password):
    rules = ["--rules", "braendi", "--players", 6, "--bots", 5] if password else ["--bots", 3]
    host, address = machine(hosting, "host").headless("--once", *rules, *password)
    mia = machine(joining, "guest")
    if password:
        assert mia.run("join", address, "--bot", "pup", "--password", "Büsi").returncode == 2
    guest = mia.start("join", address, "--bot", "pup", "--name", "Mia", *password)
    assert (guest.finish(), host.finish()) == (0, 0), guest.text[-2000:]
    assert host.text.splitlines()[-1].startswith("Winners: ")
    assert guest.text.splitlines()[-1] == host.text.splitlines()[-1]
    assert "Mia" in mia.run("replay", "--list").stdout
