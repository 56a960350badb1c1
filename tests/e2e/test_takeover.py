"""A whole evening with three hosts. Real programs on separate machines."""

import json
import re

from tests.e2e.openssh import ssh_to
from tests.e2e.programs import HAND, QUICK, until
from tests.requirements import require_program

DOWN, ENTER = "\x1b[B", "\r"
WINNERS = r"^Winners: .*"


def test_a_full_screen_a_plain_and_an_ssh_guest_go_through_a_hand_on_and_a_takeover(lan):
    require_program("ssh")
    uelis, mias, leas, tims = lan(4)
    ueli = uelis.start("host", "--ssh", "--name", "Ueli", *QUICK)
    port, address = ueli.expect(r"ssh -p (\d+) \w+@(\S+)\n").groups()
    password = ueli.expect(r"SSH password: (\S+)\n")[1]
    mia = mias.terminal("join", address, "--name", "Mia")
    mia.resize(100, 30)
    ueli.expect("Mia sits down")
    lea = leas.terminal("join", "--plain", "--name", "Lea")
    lea.resize(200, 60)
    ueli.expect("Lea sits down")
    tim = ssh_to(tims, "Tim", address, port, password)
    ueli.expect("Tim sits down")
    ueli.say("private")
    assert ueli.expect(r"Newcomers need this password: (\S+)\n")[1] == password

    ueli.say("start")
    tim.expect(r"ssh -p 7322 Tim@10\.77\.0\.2 or ssh -p 7322 Tim@10\.77\.0\.3")
    hand = until(lambda: re.search(HAND, tim.text))[1]

    # Ueli goes home before the first card, and Mia hosts.
    ueli.type("hand on\nyes\n")
    lea.expect("Ueli would like to leave. Host the table")
    lea.say("no")
    mia.expect("Lea would rather not")
    mia.type(DOWN * 2 + ENTER)
    ueli.expect("Mia now hosts the table")
    assert ueli.finish() == 0 and not list((uelis.data / "saves").glob("*.dogsave"))
    lea.expect("Mia now hosts the table, and no card has changed")
    tim.expect(r"with the same password: ssh -p 7322 Tim@10\.77\.0\.2")
    tim.finish()
    tim = ssh_to(tims, "Tim", "10.77.0.2", "7322", password)
    mia.expect("Someone called Tim asks")
    mia.say("yes")
    assert tim.expect(HAND)[1] == hand

    # Two rounds on, Mia's computer dies, and Lea takes over.
    mia.say("autoplay")
    lea.say("autoplay")
    tim.type("auto\n" * 14 + "look\n")
    tim.expect("> look")
    mia.kill()
    tim.finish()
    lea.expect("connection is lost")
    lea.say("take over")
    lea.expect("You now host a copy of the table")
    tim = ssh_to(tims, "Tim", "10.77.0.3", "7322", password)
    lea.expect("Someone called Tim asks")
    lea.say("yes")
    tim.expect(HAND)

    # Mia comes back to her own table, is told what differs at the copy, and chooses it.
    mia = mias.terminal("host", "--resume", "--name", "Mia")
    mia.resize(100, 30)
    mia.expect("Go to the table that Lea hosts")
    lea.expect("The table that this one was copied from is running at 10.77.0.2")
    mia.type(DOWN * 2 + ENTER)
    lea.expect("Someone called Mia asks")
    lea.say("yes")
    mia.expect("You are now at Lea's table")
    for program in (mia, tim):
        program.say("autoplay")

    winners = lea.expect(WINNERS)[0].strip()
    assert tim.expect(WINNERS)[0] == winners
    mia.expect("WIN")
    assert "Mia" in mias.run("saves").stdout
    [mias_game], [leas_game] = ((each.data / "games").glob("*.dog") for each in (mias, leas))
    assert mias_game.name == leas_game.name
    for machine in (mias, leas):
        assert machine.run("replay").stdout.splitlines()[-1] == winners
    moves = leas_game.read_text().partition("\nmoves\n")[2]
    before, after = re.split(r"^redeal.*$", moves, maxsplit=1, flags=re.M)
    assert len(before.splitlines()) > 20 and len(after.splitlines()) > 100
    assert re.search(r"^other person:\d+ [\d,]+ Tim$", leas_game.read_text(), re.M)
    review = leas.run("review", "--seat", "Tim")
    assert review.returncode == 0 and "Tim" in review.stdout
    assert json.loads(leas.run("stats", "--json").stdout)["games"] == 1
