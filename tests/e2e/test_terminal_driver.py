"""The full screen's driver on a real pseudo-terminal, under the smallest app."""

import os
import signal
import sys
import termios
from pathlib import Path

import pytest

from tests.e2e.programs import Terminal, until

APP = [sys.executable, str(Path(__file__).with_name("key_echo_app.py"))]


@pytest.fixture
def start(machine):
    def started(*arguments, **environment) -> Terminal:
        screen = machine().start(*arguments, program=APP, kind=Terminal, **environment)
        screen.expect(r"80x24 \[\]")
        return screen

    return started


def is_stopped(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("T")


def test_keys_are_read_as_the_locale_says_and_a_stray_byte_is_not_guessed_at(start):
    screen = start()
    screen.type(b"gr\xfcezi \xc3\xbc")
    screen.expect(r"\[gr\ufffdezi ü\]")
    screen = start(PYTHONIOENCODING="latin-1")
    screen.type(b"gr\xfcezi")
    screen.expect_output(b"\xfc")


def test_kitty_is_asked_for_a_keys_place_so_that_ctrl_q_quits_on_a_cyrillic_layout(start):
    screen = start()
    screen.expect_output(b"\x1b[>5u")
    screen.type("\x1b[1081::113;5u")
    assert screen.finish() == 0


def test_the_size_is_the_real_one_whatever_was_exported_and_has_a_limit(start):
    screen = start(COLUMNS="120", LINES="36")
    screen.resize(60, 20)
    screen.expect("60x20")
    screen.resize(400, 120)
    screen.expect("300x100")


@pytest.mark.parametrize(
    ("term", "code"),
    [("alacritty", b"38;2;181;137;0"), ("screen-256color", b"38;5;136"), ("xterm", b"[33;")],
)
def test_the_colours_follow_term(start, term, code):
    assert code in start(TERM=term).output


@pytest.mark.parametrize("cause", ["suspended", "stopped", "continued", "resized", "ctrl+l"])
def test_a_stale_screen_is_repainted_and_the_terminal_still_given_back(start, cause):
    screen = start()
    pid = screen.process.pid
    raw_mode = termios.tcgetattr(screen.terminal)

    def suspend_and_continue():
        os.kill(pid, signal.SIGTSTP)
        until(lambda: is_stopped(pid) and screen.is_restored())
        os.kill(pid, signal.SIGCONT)

    def stop_while_a_shell_takes_the_terminal():
        os.kill(pid, signal.SIGSTOP)
        until(lambda: is_stopped(pid))
        cooked = [*raw_mode[:3], raw_mode[3] | termios.ICANON | termios.ECHO, *raw_mode[4:]]
        termios.tcsetattr(screen.terminal, termios.TCSANOW, cooked)
        os.kill(pid, signal.SIGCONT)

    make_stale = {
        "suspended": suspend_and_continue,
        "stopped": stop_while_a_shell_takes_the_terminal,
        "continued": lambda: os.kill(pid, signal.SIGCONT),
        "resized": lambda: os.kill(pid, signal.SIGWINCH),
        "ctrl+l": lambda: screen.type("\x0c"),
    }[cause]
    seen = len(screen.output)
    make_stale()
    screen.expect_output(b"80x24 []", since=seen)
    until(lambda: termios.tcgetattr(screen.terminal) == raw_mode)
    screen.type("in order")
    screen.expect(r"\[in order\]")
    screen.type("\x11")
    assert screen.finish() == 0 and screen.is_restored()
    assert termios.tcgetattr(screen.terminal)[3] & termios.ICANON


def test_a_stalled_terminal_holds_nothing_up_and_then_catches_up(start, tmp_path):
    screen = start(tmp_path / "alive")
    with Path(f"/proc/{screen.process.pid}/fd/0").open("rb") as terminal:
        termios.tcflow(terminal, termios.TCOOFF)
        screen.type("\x1bOS")
        until((tmp_path / "alive").exists)
        termios.tcflow(terminal, termios.TCOON)
    screen.expect(r"\[flooded\]")
    assert len(screen.output) < 1_000_000


@pytest.mark.parametrize(
    ("key", "cause"),
    [("\x1bOP", "in a handler"), ("\x1bOQ", "in a worker"), ("\x1bOR", "the full")],
)
def test_a_crash_is_raised_on_a_restored_terminal(start, key, cause):
    screen = start()
    screen.type(key)
    assert screen.finish() == 1 and screen.is_restored()
    assert f"failed: {cause}".encode() in screen.output and b"locals" not in screen.output
