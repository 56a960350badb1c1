"""Guests with nothing but the real OpenSSH client."""

import os
import re
import signal
import socket
import stat
import subprocess
from pathlib import Path

import pytest

from tests.e2e.openssh import SshTable, make_key
from tests.e2e.programs import HAND, PRIVATE, QUICK, until
from tests.requirements import require_program


@pytest.fixture
def open_table(machine):
    require_program("ssh")
    return lambda *arguments, **rest: SshTable(machine(), machine("guests"), *arguments, **rest)


def test_a_guest_without_a_terminal_plays_a_whole_game_beside_a_lan_guest(open_table, machine):
    table = open_table("--bots", 2, "--once")
    guest = table.ssh("Zoë", "-T")
    table.host.expect("Zoë sits down")
    machine("lan").start("join", table.address, "--bot", "pup")
    guest.type("auto\n" * 2000)

    winners = guest.expect(r"^Winners: .*\n")[0]
    assert table.host.finish() == 0
    assert table.host.text.endswith(winners)
    assert guest.finish() == 0
    assert b"\x1b" not in guest.output
    until(lambda: not table.machine.processes())


def test_the_full_screen_follows_keys_and_size_and_is_given_back(open_table):
    table = open_table("--bots", 3)
    guest = table.terminal("Mia")
    guest.expect("Which card do you give")
    assert b"[38;5;" in guest.output or b";38;5;" in guest.output
    before = table.machine.files()

    guest.type(b"say gr\xc3\xbcss Gott\xfc\r")  # The last byte is not UTF-8.
    table.host.expect("grüss Gott")
    guest.resize(120, 40)
    guest.expect(r"\A(.*\n){39}.{100,}help")
    guest.resize(80, 24)
    guest.expect(r"\A(.*\n){23}.*help")
    guest.say("theme light")
    guest.say("say grüezi")
    table.host.expect('Mia.*"grüezi"')
    assert table.machine.files() == before

    guest.say("auto")
    guest.expect("YOUR TURN")
    guest.type("\x11")  # Ctrl+Q
    guest.expect("Leave the game")
    guest.type("\x1b[B\r")
    assert guest.finish() == 0
    assert guest.is_restored()
    until(lambda: not table.guest_processes())


def test_language_and_colours_are_the_guests_and_nothing_else_is(open_table):
    table = open_table("--bots", 3, TEXTUAL_LOG="of-the-host")
    wishes = "SetEnv=LANG=de_CH.UTF-8 TEXTUAL_DRIVER=this:That PYTHONPATH=x LC_CTYPE=../../x"
    guest = table.terminal("Mia", "-o", wishes, TERM="xterm")
    guest.expect("Welche Karte")
    assert b"38;5;" not in guest.output and b"38;2;" not in guest.output

    [child] = table.guest_processes()
    environment = Path(f"/proc/{child}/environ").read_text()
    assert not re.search("TEXTUAL|PYTHONPATH=x|LC_CTYPE", environment)
    assert os.getpriority(os.PRIO_PROCESS, child) > os.getpriority(os.PRIO_PROCESS, 0)


def test_a_guest_cannot_fill_the_hosts_memory_with_variables(open_table):
    table = open_table("--bots", 2)
    guest = table.ssh("Mia", "-o", "SetEnv=" + " ".join(f"V{n}={'x' * 999}" for n in range(40)))
    assert guest.finish() == 255
    until(lambda: not table.guest_processes())
    table.ssh("Lea")
    table.host.expect("Lea sits down")


def test_a_dropped_guest_leaves_no_process_and_alone_returns_on_the_password(open_table):
    table = open_table("--bots", 3)
    guest = table.ssh("Mia")
    hand = guest.expect(HAND)[1]
    guest.kill()
    table.host.expect("Mia's line has gone quiet")
    until(lambda: not table.guest_processes())
    assert table.ssh("Mia").expect(HAND)[1] == hand


def test_a_listed_key_gets_its_seat_back_at_once_and_a_name_needs_consent(open_table, tmp_path):
    key, unlisted = make_key(tmp_path / "key"), make_key(tmp_path / "unlisted")
    table = open_table("--bots", 2, "--ssh-keys", f"{key}.pub")
    owner = table.ssh("Ueli")
    table.host.expect("Ueli sits down")
    mia = table.ssh("Mia", key=key)
    hand = mia.expect(HAND)[1]
    mia.kill()
    table.host.expect("Mia's line has gone quiet")

    stranger = table.ssh("Mia", key=unlisted)
    assert stranger.finish() == 255 and "Permission denied" in stranger.text
    namesake = table.ssh("Mia")
    owner.expect("Mia knocks")
    owner.say("deny")
    assert namesake.finish() == 2
    assert "did not let you in" in namesake.text and hand not in namesake.text

    assert table.ssh("Mia", key=key).expect(HAND)[1] == hand


def test_the_tables_password_is_needed_even_on_loopback_and_is_not_printed(open_table):
    table = open_table("--bots", 2, DOG_TUI_PASSWORD="Zwinger 7")
    wrong = table.ssh("Eve", password="zwinger")
    assert wrong.finish() == 255 and "Permission denied" in wrong.text
    assert not table.guest_processes()
    mia = table.ssh("Mia", password="Zwinger 7")
    mia.say("add player Lea")  # The login counts for her too.
    table.host.expect("Lea sits down")
    mia.say("lift")
    mia.expect(HAND)
    mia.type("quit\nyes\n")
    mia.expect("To take your seat back, connect again")
    assert "Zwinger" not in table.host.text and "Eve" not in table.host.text


@pytest.mark.parametrize("password", ["Wau²", "Wau🐕"])
def test_a_password_that_ssh_cannot_carry_gets_guests_another(open_table, password):
    table = open_table("--bots", 3, DOG_TUI_PASSWORD=password)
    own = re.search(r"SSH password: (\S+) \(SSH cannot carry", table.host.text)[1]
    table.ssh("Mia", password=own).expect(HAND)


def test_a_guest_gets_no_command_no_files_and_no_forwarding(open_table, tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("s")  # The path of a socket has to be short.
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    table = open_table(TMPDIR=str(scratch))

    command = table.ssh("Eve", command=["touch", scratch / "made"])
    assert command.finish() == 2 and "runs nothing else" in command.text
    sftp = table.run("sftp", *table.options(), "Eve@127.0.0.1")
    assert sftp.finish() != 0 and "subsystem request failed" in sftp.text

    with socket.create_server(("127.0.0.1", 0)) as bait:
        target = f"127.0.0.1:{bait.getsockname()[1]}"
        for forwarding in (
            ["-W", target],
            ["-N", "-R", f"0:{target}"],
            ["-N", "-R", f"{scratch / 'socket'}:{target}"],
        ):
            attempt = table.ssh("Eve", "-oExitOnForwardFailure=yes", *forwarding)
            assert attempt.finish() == 255 and "failed" in attempt.text
        bait.setblocking(False)
        with pytest.raises(BlockingIOError):
            bait.accept()

    agent, near = tmp_path / "agent", tmp_path / "near"
    table.run("ssh-agent", "-D", "-a", agent).expect("Agent pid")
    forwardings = ["-A", "-Y", "-L", f"{near}:{agent}"]
    guest = table.ssh("Eve", *forwardings, SSH_AUTH_SOCK=str(agent), DISPLAY=f"{scratch}/x:0")
    guest.expect("X11 forwarding request failed")
    table.host.expect("Eve sits down")
    with socket.socket(socket.AF_UNIX) as through:
        through.connect(str(near))
        guest.expect("open failed")
    guest.say("ssh off")
    guest.expect("^> ssh off\n.*[Hh]ost")
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("victim", "how", "farewell"),
    [("host", signal.SIGTERM, "saved the game"), ("guest", signal.SIGSEGV, "went wrong")],
)
def test_the_terminal_is_restored_however_the_session_ends(open_table, victim, how, farewell):
    table = open_table("--bots", 3)
    guest = table.terminal("Mia")
    guest.expect("Which card do you give")
    os.kill(table.host.process.pid if victim == "host" else table.guest_processes()[0], how)
    guest.finish()
    assert guest.is_restored()
    assert farewell.encode() in guest.output.rpartition(b"\x1b[?1049l")[2]
    until(lambda: not table.guest_processes())


def test_guests_die_with_a_killed_host_and_find_the_same_key_after_resuming(open_table):
    table = open_table("--bots", 2)
    table.terminal("Mia")
    table.host.expect("Mia sits down")
    hand = table.ssh("Lea").expect(HAND)[1]
    table.host.kill()
    until(lambda: not table.machine.processes())

    again = open_table("--resume")
    assert again.ssh("Lea").expect(HAND)[1] == hand
    assert again.fingerprint == table.fingerprint
    known = subprocess.check_output(["ssh-keygen", "-lf", again.known_hosts], text=True)
    assert table.fingerprint in known
    assert stat.S_IMODE((table.machine.data / "ssh_host_key").stat().st_mode) == 0o600


def test_the_host_switches_ssh_on_and_off_in_the_lobby(machine):
    host = machine().start("host", *PRIVATE, *QUICK)
    host.say("ssh on")
    address = "127.0.0.1", int(host.expect(r"ssh -p (\d+) yourname@127.0.0.1")[1])
    with socket.create_connection(address) as connection:
        assert connection.recv(8) == b"SSH-2.0-"
    host.say("ssh off")
    host.say("who")
    host.expect("^> who")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address)
