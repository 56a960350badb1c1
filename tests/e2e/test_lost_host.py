"""Stalled terminals, killed hosts, cut links and full disks, and what is said about each."""

import os
import re
import signal
import sys
import termios

import pytest
from msgspec.structs import replace

from dog_net.storage.journal import Journal
from dog_net.storage.saved_games import last_hosted
from tests.e2e.openssh import SshTable, ssh_to
from tests.e2e.programs import DOG_TUI, HAND, PRIVATE, QUICK
from tests.requirements import require_program

ASKED_TO_MOVE = r"Which card do you give|Your turn\.|Type fold"
WINNERS = r"^Winners: .*"
HOLD_MDNS_PORT = """
import socket
held = socket.socket(type=socket.SOCK_DGRAM)
held.bind(("", 5353))
print("held", flush=True)
input()
"""


@pytest.mark.parametrize("mode", [["--headless"], ["--plain"], []], ids=str)
def test_a_stalled_terminal_at_the_host_stops_no_guest(machine, mode):
    require_program("ssh")
    host = machine().terminal("host", *mode, *PRIVATE, *QUICK, "--ssh-port", 0, "--password", "x")
    address, port = host.expect(r"join (127\S+)")[1], host.expect(r"ssh -p (\d+)")[1]
    host.type("\x1a")  # Ctrl+Z
    if mode:
        host.expect("would freeze the table")
    terminal = os.open(f"/proc/{host.process.pid}/fd/1", os.O_WRONLY | os.O_NOCTTY)
    termios.tcflow(terminal, termios.TCOOFF)  # What Ctrl+S does, and a stalled `ssh -t`.

    mia = machine("mia").start("join", address, "--name", "Mia", "--password", "x")
    mia.expect("Seat .: Mia")
    tim = ssh_to(machine("tim"), "Tim", "127.0.0.1", port, "x")
    tim.say("say anyone there?")
    mia.expect("anyone there")
    mia.say("say still here")
    tim.expect("still here")
    assert "Mia" not in host.text

    termios.tcflow(terminal, termios.TCOON)
    os.close(terminal)
    host.expect("still here")


def test_a_killed_lobby_comes_back_with_its_seats_rules_and_ssh(machine):
    require_program("ssh")
    table = SshTable(machine(), machine("guests"), "--rule", "quick-start")
    mia = machine("mia").start("join", table.address, "--name", "Mia")
    mia.say("sit 3")
    mia.expect("Seat 3: Mia")
    table.host.kill()
    mia.expect("connection is lost")

    host = table.machine.start("host", "--headless", "--resume")
    host.expect(rf"ssh -p {table.port} (.*\n)+SSH password: {table.password}\n")
    mia.expect("connected again")
    tim = table.ssh("Tim")
    tim.expect("Quick start(.*\n)+Seat 3: Mia")
    assert "seat is kept" not in mia.text


@pytest.mark.parametrize("then", ["the host is killed", "a rematch"])
def test_a_guest_who_was_cut_off_at_the_end_gets_the_result_and_the_game(lan, then):
    hosts, mias = lan(2)
    host, address = hosts.headless("--bots", 2)
    lea = hosts.start("join", address, "--name", "Lea")
    host.expect("Lea sits down")
    mia = mias.start("join", address, "--name", "Mia")
    mia.say("autoplay")
    host.expect("stands in for Mia")
    mias.ip("link set lan0 down")
    lea.say("autoplay")
    winners = host.expect(WINNERS + "\n")[0].strip()

    if then == "a rematch":
        lea.expect(WINNERS)
        lea.say("rematch")
        lea.expect(HAND)
        mia.expect("connection is lost")  # After a shorter break, TCP would bring her the end.
        mias.ip("link set lan0 up")
        mia.expect("ended while you were away")
    else:
        host.kill()
        host = hosts.start("host", "--headless", "--resume", "--once")
        host.expect(WINNERS)
        mias.ip("link set lan0 up")
        assert mia.expect(WINNERS + "\n")[0].strip() == winners
        assert host.finish() == 0 and host.text.splitlines()[-1] == winners
    assert mias.run("replay").stdout.splitlines()[-1] == winners


def test_a_host_killed_between_games_comes_back_with_the_score(machine):
    hosts = machine()
    host, address = hosts.headless("--bots", 1, "--players", 2, "--rule", "quick-start")
    mia = machine("mia").start("join", address, "--name", "Mia")
    # A stand-in's game would count for nobody, and a move too many would end the script.
    while mia.expect(rf"^({ASKED_TO_MOVE}|The race)")[1] != "The race":
        mia.say("auto")
    score = mia.expect(r"Games won: .*1.*\.\n")[0]
    host.kill()
    mia.expect("connection is lost")
    hosts.start("host", "--headless", "--resume")
    mia.expect("connected again")
    watcher = machine("watcher").start("join", address, "--watch")
    mia.expect("watch.*[?]")
    mia.say("yes")
    watcher.expect(re.escape(score))
    mia.say("rematch")
    mia.expect(HAND)


def test_a_headless_host_whose_disk_is_full_says_what_is_saved(machine):
    limited = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *DOG_TUI]
    host = machine().start("host", "--headless", "--bots", 3, *PRIVATE, *QUICK, program=limited)
    mia = machine("mia").start("join", host.expect(r"join (\S+)\n")[1])
    mia.type("auto\n" * 30)
    host.expect("cannot save the game")
    host.process.terminate()
    assert host.finish() == 128 + signal.SIGTERM
    assert "The latest moves could not be saved" in host.text.splitlines()[-1]
    mia.expect("could save only an earlier position")
    assert "saved the game" not in host.text + mia.text


def test_a_guest_who_cannot_write_does_not_blame_the_host(machine):
    _, address = machine().headless("--bots", 3)
    mias = machine("mia")
    (mias.home / "file").touch()
    mia = mias.start("join", address, XDG_DATA_HOME=str(mias.home / "file/data"))
    mia.say("autoplay")
    mia.expect("could not be kept on this computer")
    assert "host cannot save" not in mia.text


def test_the_invitation_follows_a_held_mdns_port_and_a_new_address(lan):
    [laptop] = lan(1)
    laptop.start("-c", HOLD_MDNS_PORT, program=[sys.executable]).expect("held")
    headless, _ = laptop.headless()
    plain, screen = laptop.start("host"), laptop.terminal("host")
    for host in (headless, plain):
        host.expect("need its address")
    screen.expect(r"Friends join by address: dog-tui join 10\.77\.0\.1:")
    assert "Friends run dog-tui join" not in headless.text

    laptop.ip("addr flush dev lan0", "addr add 10.77.0.77/24 dev lan0")
    for host in (headless, plain, screen):
        host.expect(r"Friends join by address: dog-tui join 10\.77\.0\.77:")


def test_a_table_whose_key_has_changed_is_joined_only_on_request(machine):
    hosts, mias = machine(), machine("mia")
    host, address = hosts.headless()
    join = ["join", address, "--name", "Mia"]
    mia = mias.start(*join)
    mia.expect("Seat 1: Mia")
    mia.kill()
    host.kill()
    [path] = (hosts.data / "saves").glob("*.dogsave")
    journal = Journal(path)
    journal.add([replace(last_hosted(journal.resume()), certificate=None)])
    journal.flush()
    journal.release()
    host = hosts.start("host", "--headless", "--resume")
    host.expect(address)

    script = mias.run(*join)
    assert script.returncode == 2 and "another key than before" in script.stderr
    assert "--afresh" in script.stderr
    plain = mias.terminal(*join, "--plain")
    plain.expect(r"Join\s+it\s+as\s+a\s+stranger[\s\S]*\(yes/no\)")  # It may wrap anywhere.
    plain.say("no")
    assert plain.finish() == 0 and "Mia is back" not in host.text

    screen = mias.terminal(*join)
    screen.expect("Join as a stranger")
    screen.type("\x1b[B\r")
    screen.expect("owner")  # As a stranger, Mia has to ask for the seat.
    assert "by themselves" not in host.text
