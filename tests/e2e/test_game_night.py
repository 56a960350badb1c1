"""Crashes, closed terminals and second devices, with real processes on loopback."""

import signal
import socket
from contextlib import suppress

import pytest

from tests.e2e.programs import HAND, PRIVATE, QUICK, until


def moves_kept(machine) -> list[str]:
    """Gifts are chosen at the same time, so only their order may differ between two runs."""
    [game] = (machine.data / "games").iterdir()
    lines = game.read_text().partition("moves\n")[2].splitlines()
    gifts = sorted(line for line in lines if "give" in line)
    return [line for line in lines if "give" not in line] + gifts


def test_a_game_whose_host_and_guest_are_killed_ends_as_if_nothing_had_happened(machine):
    calm, ana, ben = machine("calm"), machine("ana"), machine("ben")
    _, address = calm.headless("--bots", 3, "--once")
    assert calm.run("join", address, "--bot", "pup").returncode == 0

    host, address = ana.headless("--bots", 3, "--pace", 0.05)
    guest = ben.start("join", address, "--bot", "pup")
    guest.expect("^Round 2")
    guest.kill()
    host.expect("line has gone quiet")
    guest = ben.start("join", address, "--bot", "pup")
    host.expect("is back")
    host.expect("^Round")
    host.kill()
    guest.expect("connection is lost")

    # The port, the address and the silence on the network come from the save.
    host = ana.start("host", "--headless", "--once", "--resume", "--pace", 0)
    assert (guest.finish(), host.finish()) == (0, 0)
    assert guest.text.splitlines()[-1] == host.text.splitlines()[-1]
    assert host.text.splitlines()[-1].startswith("Winners: ")
    assert moves_kept(ana) == moves_kept(ben) == moves_kept(calm)
    assert ana.run("saves").stdout == ""


def test_two_clients_under_one_account_keep_their_seats_when_both_are_restarted(machine):
    host, address = machine().headless("--bots", 2)
    family = machine("family")

    def sit_down(*names):
        guests = {name: family.start("join", address, "--name", name) for name in names}
        return guests, {name: guest.expect(HAND)[1] for name, guest in guests.items()}

    guests, hands = sit_down("Mia", "Lea")
    assert hands["Mia"] != hands["Lea"]
    for guest in guests.values():
        guest.kill()
        host.expect("line has gone quiet")
    assert sit_down("Lea", "Mia")[1] == hands


def test_another_device_gets_a_seat_that_still_looks_alive_with_the_owners_consent(machine):
    host = machine().start("host", *PRIVATE, *QUICK, "--name", "Ueli")
    address = host.expect(r"dog-tui join (\S+)\n")[1]
    laptop = machine("laptop").start("join", address, "--name", "Mia")
    for name in ("Lea", "Tim"):
        machine(name).start("join", address, "--name", name)
    for _ in range(3):
        host.expect("sits down")
    host.say("start")
    hand = laptop.expect(HAND)[1]
    laptop.process.send_signal(signal.SIGSTOP)

    phone = machine("phone").start("join", address, "--name", "Mia")
    host.expect("Mia knocks")
    assert hand not in phone.text
    host.say("admit")
    assert phone.expect(HAND)[1] == hand
    laptop.process.send_signal(signal.SIGCONT)
    laptop.expect("another connection")


def test_a_laptop_that_sleeps_halfway_through_a_seven_wakes_with_its_hand_and_a_recap(machine):
    two_dogs_out = ["--rule", "quick-start", "--rule", "canadian-seven"]
    host, address = machine().headless("--bots", 3, *two_dogs_out, "--seed", 2)
    laptop = machine("laptop").terminal("join", address, "--name", "Mia")
    laptop.expect("Which card do you give")
    laptop.type("\x1b[C\r")
    laptop.expect("YOUR TURN")
    laptop.say("asta with the seven")
    laptop.expect("Share the 7(.*\n)+ > +or say it")  # No longer only a preview of the line.

    laptop.process.send_signal(signal.SIGSTOP)
    host.expect("Mia's line has gone quiet")
    laptop.process.send_signal(signal.SIGCONT)
    host.expect("Mia is back")
    laptop.expect("You hold 2, 3, 7, 8, 8")
    assert "Mia, 7" not in host.text
    laptop.say("7a3i")
    host.expect("Mia, 7: Asta")


def test_a_browser_at_the_hosts_address_disturbs_nothing(machine):
    host, address = machine().headless("--bots", 3)
    guest = machine("guest").start("join", address)
    guest.expect(HAND)
    with socket.create_connection(("127.0.0.1", int(address.split(":")[1]))) as browser:
        browser.sendall(b"GET / HTTP/1.1\r\nHost: dog\r\n\r\n")
        with suppress(ConnectionResetError):
            while browser.recv(4096):
                pass
    guest.say("say still here")
    host.expect("still here")


def test_a_spectator_of_a_private_table_sees_the_story_and_no_hand(machine):
    host, address = machine().headless("--bots", 3, "--once", "--password", "kennel")
    guests = machine("guests")
    for password, cause in (("", "needs a password"), ("barn", "not this table's password")):
        refused = guests.run("join", address, DOG_TUI_PASSWORD=password)
        assert refused.returncode == 2 and cause in refused.stderr
    watcher = guests.start("join", address, "--watch", DOG_TUI_PASSWORD="kennel")
    watcher.end_input()
    host.expect("to watch")
    assert guests.run("join", address, "--bot", "pup", "--password", "kennel").returncode == 0
    assert watcher.finish() == 0
    assert watcher.text.splitlines()[-1].startswith("Winners: ")
    assert "You hold" not in watcher.text and "You pick up" not in watcher.text


def test_closing_the_hosts_terminal_saves_the_game_tells_the_guests_and_leaves_nothing(machine):
    ueli = machine()
    host = ueli.terminal("host", *PRIVATE, *QUICK, "--bots", 2)
    address = host.expect(r"dog-tui join (\S+:\d+)\s")[1]
    guest = machine("guest").start("join", address, "--name", "Mia")
    host.expect("Mia")
    host.say("start")
    host.expect("Which card do you give")
    host.say("hint")
    until(lambda: len(ueli.processes()) == 2)  # The hint thinks in a process of its own.

    host.hang_up()
    guest.expect("saved the game")
    assert host.finish() == 129
    until(lambda: not ueli.processes())
    assert "hosted, round 1" in ueli.run("saves").stdout


# The footer is painted last. Before it, a row may still hold half of the previous screen.
CARDS_ON_SCREEN = r"Which card do you give.*\n((?: +\S+){6})[\s\S]*←→ card"


def test_a_terminated_game_gives_the_terminal_back_and_resumes_with_the_same_hand(machine):
    ueli = machine()
    game = ueli.terminal("solo", "--pace", 0, "--level", "pup")
    hand = game.expect(CARDS_ON_SCREEN)[1]
    game.process.terminate()
    assert game.finish() == 143
    assert game.is_restored()
    assert ueli.terminal("solo", "--resume").expect(CARDS_ON_SCREEN)[1] == hand


@pytest.mark.parametrize("mode", [["solo"], ["host", "--headless", *PRIVATE, "--bots", 4]])
def test_ctrl_c_ends_quietly_and_keeps_the_game(machine, mode):
    ueli = machine()
    game = ueli.terminal(*mode, "--pace", 5, "--level", "pup", TERM="dumb")
    game.expect("Round 1")
    game.type("\x03")
    assert game.finish() == 130
    assert b"\x1b" not in game.output
    assert "round 1" in ueli.run("saves").stdout
