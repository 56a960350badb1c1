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


@pytest.mark.parametrize(
    "password",
    [[], ["--password", "Hündli"]],
    ids=["open", "private"],
)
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


def test_everyone_sees_an_unencrypted_seat_and_the_host_can_refuse_it(machine):
    host, address = machine("new", "host").headless("--bots", 1)
    screen = machine("new", "mia").terminal("join", address, "--name", "Mia")
    host.expect("Mia sits down")
    olds = machine("old", "guest")
    olds.start("join", address, "--name", "Tim")
    host.expect("Tim's connection is not encrypted")
    screen.expect("Tim is connected without encryption")
    plain = machine("new", "lea").start("join", address, "--name", "Lea")
    plain.say("who")
    plain.expect(r"Seat \d: Tim \(.*unencrypted\)")
    screen.expect(r"EXCHANGE(.*\n)+.*unencrypted")

    _, address = machine("new", "strict").headless("--encrypted-only")
    refused = olds.run("join", address)
    assert refused.returncode == 2 and "you need to upgrade" in refused.stderr
