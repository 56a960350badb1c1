"""A whole evening with three hosts. Real programs on separate machines."""

import json
import re

from tests.e2e.openssh import ssh_to
from tests.e2e.programs import HAND, QUICK, until
from tests.requirements import require_program

DOWN, ENTER = "\x1b[B", "\r"
WINNERS = r"^Winners: .*"


def hand_on(uelis, mias, leas, tims):
    """Mia has the full screen, Lea the plain one, and Tim comes by SSH."""
    require_program("ssh")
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
    return mia, lea, tim, password


def see_the_end(mia, lea, tim, mias, leas):
    """Returns the moves of the game that was kept."""
    winners = lea.expect(WINNERS)[0].strip()
    assert tim.expect(WINNERS)[0] == winners
    mia.expect("counts for nobody")  # A stand-in played for her.
    assert "Mia" in mias.run("saves").stdout
    [mias_game], [leas_game] = ((each.data / "games").glob("*.dog") for each in (mias, leas))
    assert mias_game.name == leas_game.name
    for machine in (mias, leas):
        assert machine.run("replay").stdout.splitlines()[-1] == winners
    assert re.search(r"^other person:\d+ [\d,]+ Tim$", leas_game.read_text(), re.M)
    review = leas.run("review", "--seat", "Tim")
    assert review.returncode == 0 and "Tim" in review.stdout
    assert json.loads(leas.run("stats", "--json").stdout)["games"] == 1
    return leas_game.read_text().partition("\nmoves\n")[2]


def test_a_table_that_is_handed_on_is_played_to_its_end_with_no_redeal(lan):
    _, mias, leas, _ = machines = lan(4)
    mia, lea, tim, _ = hand_on(*machines)
    for program in (mia, lea):
        program.say("autoplay")
    tim.type("auto\n" * 4 + "autoplay\n")
    assert "redeal" not in see_the_end(mia, lea, tim, mias, leas)


def test_a_full_screen_a_plain_and_an_ssh_guest_go_through_a_hand_on_and_a_takeover(lan):
    _, mias, leas, tims = machines = lan(4)
    mia, lea, tim, password = hand_on(*machines)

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

    moves = see_the_end(mia, lea, tim, mias, leas)
    before, after = re.split(r"^redeal.*$", moves, maxsplit=1, flags=re.M)
    assert len(before.splitlines()) > 20 and len(after.splitlines()) > 100
