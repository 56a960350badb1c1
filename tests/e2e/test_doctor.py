"""`dog-tui doctor` on machines with one fault each, always on a network of the test's own."""

import re
import sys

import pytest

from tests.e2e.programs import Terminal

HOLD_PORTS = """
import socket, sys
mdns = socket.socket(type=socket.SOCK_DGRAM)
mdns.bind(("", 5353))
table = socket.create_server(("", 7364))
print("holding", flush=True)
sys.stdin.read()
"""
# Prints the protocol of each IPv4 packet that arrives before the test's own, which is marked.
LISTEN = """
import socket
wire = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(0x0800))
wire.bind(("lan0", 0))
print("listening", flush=True)
while not (packet := wire.recv(2000)).endswith(b"the end"):
    print({socket.IPPROTO_IGMP: "membership"}.get(packet[9], packet))
"""
MARK_THE_END = "import socket; socket.socket(type=2).sendto(b'the end', ('10.77.0.2', 9))"


def report(machine, *arguments, **environment):
    done = machine.run("doctor", *arguments, **environment)
    assert (done.returncode, done.stderr) == (0, "")
    return " ".join(done.stdout.split())


def python(machine, script):
    return machine.start("-c", script, program=[sys.executable])


def ip(machine, *commands):
    for command in commands:
        line = f"PATH=$PATH:/usr/sbin:/sbin ip {command}"
        assert machine.start("-c", line, program=["sh"]).finish() == 0


def test_a_healthy_machine_is_called_so_and_tells_no_other(lan):
    ueli, mia = lan(2)
    listener = python(mia, LISTEN)
    listener.expect("listening")
    told = report(ueli)
    assert "ok lan0 has the address 10.77.0.1" in told and "works on lan0" in told
    assert "PROBLEM" not in told and "Nothing is wrong" in told
    assert list(ueli.home.iterdir()) == []
    python(ueli, MARK_THE_END)
    assert listener.finish() == 0
    assert set(listener.text.splitlines()) <= {"listening", "membership"}


def test_held_ports_an_unwritable_folder_and_a_broken_file_are_named_with_their_cures(lan):
    [ueli] = lan(1)
    python(ueli, HOLD_PORTS).expect("holding")
    settings = ueli.home / ".config/dog-tui/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text("pace = 99")
    told = report(ueli, XDG_DATA_HOME=f"{settings}/data")
    assert re.search("PROBLEM Another program keeps UDP port 5353.*? Close that program", told)
    assert re.search("port 7364, for the table, is in use.*? --port", told)
    assert f"cannot be written (Not a directory). Make {settings} a folder" in told
    assert (
        re.search("PROBLEM [^/]*/\\S+/settings.toml.*?pace.*?Correct the file", told)
        and "5 problems" in told
    )


def test_a_vpn_and_no_network(lan):
    [ueli] = lan(1)
    ip(ueli, "link add wg0 type veth peer name wg0-end", "addr add 10.8.0.2/24 dev wg0")
    ip(ueli, "link set wg0 up", "link set wg0-end up", "route replace default dev wg0")
    assert re.search("lan0 has the address.*All traffic goes through wg0", report(ueli))
    ip(ueli, "addr flush dev lan0")
    assert "PROBLEM Dieser Computer ist in keinem lokalen Netz" in report(ueli, "--lang", "de")


@pytest.mark.parametrize(
    ("width_of_a_dot", "verdict"),
    [("●", "as wide as the board expects"), ("小", r"do not meet:\s+● +\n.*Switch off")],
)
def test_the_terminal_is_asked_how_wide_it_draws(lan, width_of_a_dot, verdict):
    class Answering(Terminal):
        def __init__(self, command, environment):
            super().__init__(command, environment, size=(100, 60))

        def _take(self, data):
            self.screen.write_process_input = self.type
            super()._take(data.replace(b"\r" + "●".encode(), b"\r" + width_of_a_dot.encode()))

    screen = lan(1)[0].start("doctor", kind=Answering, TERM="xterm")
    screen.expect(verdict)
    screen.expect("The window is 100x60(.*\n)+.*only 16 colours")
    assert screen.finish() == 0


def test_the_full_screens_finder_offers_it_when_no_table_turns_up(lan):
    [ueli] = lan(1)
    python(ueli, HOLD_PORTS).expect("holding")
    finder = ueli.terminal("join")
    finder.expect("Check this machine")
    finder.type("\x1b[B\x1b[B\r")
    finder.expect("PROBLEM: Another program keeps UDP port 5353")
    finder.type("\x7f")
    finder.expect("Check this machine")


def test_the_plain_finder_offers_it_when_no_table_turns_up(lan):
    finder = lan(1)[0].terminal("join", "--plain")
    finder.expect(r"No table yet(.*\n)*.*doctor")
    finder.say("doctor")
    finder.expect(r"Guest Wi-Fi(.*\n)+.*No table yet(.*\n)+> ")
    finder.say("back")
    assert finder.finish() == 0
