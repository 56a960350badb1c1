"""The host goes, and a guest carries the table on. Real programs on separate machines."""

import json
import re

import pytest

from tests.e2e.openssh import ssh_to
from tests.e2e.programs import QUICK
from tests.requirements import require_program

DOWN, ENTER, ESCAPE = "\x1b[B", "\r", "\x1b"


@pytest.mark.parametrize("how", ["hands on", "crashes"])
def test_a_full_screen_a_plain_and_an_ssh_guest_play_on_without_their_host(lan, how):
    require_program("ssh")
    uelis, mias, leas, tims = lan(4)
    ueli = uelis.start("host", "--ssh", "--name", "Ueli", *QUICK)
    port, address = ueli.expect(r"ssh -p (\d+) \w+@(\S+)\n").groups()
    password = ueli.expect(r"SSH password: (\S+)\n")[1]
    mia = mias.terminal("join", address, "--name", "Mia")
    mia.resize(100, 30)
    ueli.expect("Mia sits down")
    lea = leas.start("join", "--name", "Lea")
    ueli.expect("Lea sits down")
    tim = ssh_to(tims, "Tim", address, port, password)
    ueli.expect("Tim sits down")

    ueli.say("start")
    tim.expect(r"ssh -p 7322 Tim@10\.77\.0\.2 or ssh -p 7322 Tim@10\.77\.0\.3")
    mia.expect("Which card do you give")
    mia.say("autoplay")
    for program in (lea, tim):
        program.say("autoplay")
    ueli.type("auto\n" * 8 + "look\n")
    ueli.expect("> look")

    if how == "hands on":
        ueli.type("hand on\nyes\n")
        assert ueli.finish() == 0 and "for a guest to carry on" in ueli.text
        tim.expect(r"The host has left\..*ssh -p 7322 yourname@10\.77\.0\.2")
        mia.expect("HOST HAS LEFT")
        mia.expect("The host has left. Carry the table on here?")
        mia.type(DOWN * 2 + ENTER)
    else:
        ueli.kill()
        mia.expect("NO CONNECTION")
        mia.say("take over")
    tim.finish()

    lea.expect("Mia now hosts the table")
    mia.expect("Which card do you give")
    mia.type(ESCAPE)
    mia.expect("Back to the table")
    port, address = mia.expect(r"ssh -p (\d+)")[1], mia.expect(r"yourname@([\d.]+) ")[1]
    assert (port, address) == ("7322", "10.77.0.2")
    tim = ssh_to(tims, "Tim", address, port, mia.expect(r"SSH password: (\w[\w-]+)")[1])
    mia.type(ENTER)  # Back to the table.
    tim.type("return\nwho\nautoplay\n")
    tim.expect("You have your seat back")
    if how == "crashes":
        mia.say("stand-in Ueli")
    mia.say("autoplay")
    tim.expect(r"Seat 4: Tim \(you")
    if how == "crashes":  # From here on, both ways are the same.
        return

    winners = lea.expect(r"^Winners: .*")[0]
    assert tim.expect(r"^Winners: .*")[0] == winners
    records = []
    for machine in (mias, leas):
        [kept] = (machine.data / "games").glob("*.dog")
        records.append(kept.read_text().partition("\nmoves\n")[2])
        assert machine.run("replay").stdout.splitlines()[-1] == winners
    assert records[0] == records[1]
    before, after = re.split(r"^redeal.*$", records[0], maxsplit=1, flags=re.M)
    assert len(before.splitlines()) > 4 and len(after.splitlines()) > 100
    ledger = json.loads(leas.run("stats", "--json").stdout)
    assert ledger["games"] == 1
    assert {player["name"] for player in ledger["players"]} >= {"Ueli", "Mia", "Lea", "Tim"}
