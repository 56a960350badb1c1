"""`--plain` with a person at it, and a script beside them."""

import sys
from contextlib import ExitStack, closing

import pytest

if sys.platform != "linux":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

import os
import signal
import termios
from pathlib import Path

from tests.e2e.programs import DOG_TUI, PRIVATE, QUICK, Program, Terminal, until


@pytest.fixture
def start():
    with ExitStack() as cleanup:

        def start(kind, *arguments, term="xterm-256color", game=DOG_TUI, **more):
            environment = {key: os.environ[key] for key in os.environ.keys() - {"COLUMNS"}}
            program = kind([*game, *arguments, "--plain"], environment | {"TERM": term}, **more)
            return cleanup.enter_context(closing(program))

        yield start


def test_a_tiny_terminal_gets_whole_words_and_no_escape_codes(start):
    ueli = start(Terminal, "solo", *QUICK, size=(25, 8))
    ueli.expect("^> ")
    ueli.say("rules jack")
    ueli.expect_output(b"15.")
    ueli.type("\x04")
    assert ueli.finish() == 0
    assert b"\x1b" not in ueli.output
    assert max(map(len, ueli.output.decode().replace("\a", "").splitlines())) < 25


def test_a_person_talks_at_any_time_and_a_move_out_of_turn_is_not_kept(start):
    mia = start(Program, "host", "--name", "Mia", "--password", "wuff", *PRIVATE, *QUICK)
    address = mia.expect(r"dog-tui join (\S+)")[1]
    ueli = start(Terminal, "join", address, "--name", "Ueli", size=(120, 200))
    ueli.expect("^Password:")
    ueli.say("wuff")
    ueli.expect("Seat 1: Mia")
    assert b"wuff" not in ueli.output
    ueli.say("auto")
    ueli.expect("The game has not begun")
    mia.say("start")
    ueli.expect("Which card do you give")
    ueli.say("say over here")
    mia.expect("over here")
    ueli.say("i")
    ueli.expect("Choose a card to give")
    mia.say("say your move")
    ueli.expect("your move")
    mia.say("abandon\nyes")
    assert (mia.finish(), ueli.finish()) == (0, 1)
    assert "abandoned" in ueli.text


def test_lines_are_edited_and_recalled_and_news_goes_above_a_half_typed_one(start):
    mia = start(Program, "host", "--name", "Mia", *PRIVATE, *QUICK)
    ueli = start(Terminal, "join", mia.expect(r"dog-tui join (\S+)")[1], "--name", "Ueli")
    ueli.expect("^> ")
    ueli.type(b"say gr\xc3\xbcezi zame\x1b[D\x1b[D\x7f\xc3\xa4")
    ueli.expect("^> say grüezi zäme ")
    mia.say("say news")
    ueli.expect(r"^Mia.*news.*\n> say grüezi zäme ")
    assert ueli.text.count("say gr") == 1
    ueli.type("m\r")
    mia.expect("grüezi zämme")
    ueli.type("\x1b[A\x17mitenand\r")
    mia.expect("grüezi mitenand")
    assert b"\x1b" not in ueli.output


def test_the_terminal_is_taken_again_after_a_stop_and_given_back_at_the_end(start):
    ueli = start(Terminal, "solo", *QUICK)
    ueli.expect("^> ")

    def echoes():
        return termios.tcgetattr(ueli.terminal)[3] & termios.ECHO

    as_a_shell_leaves_it = termios.tcgetattr(ueli.terminal)
    as_a_shell_leaves_it[3] |= termios.ECHO
    termios.tcsetattr(ueli.terminal, termios.TCSANOW, as_a_shell_leaves_it)
    ueli.process.send_signal(signal.SIGCONT)
    until(lambda: not echoes())
    ueli.type("\x03")
    assert ueli.finish() == 130 and echoes()


HELD_KEYS = """
from dog_tui.cli import main
from dog_tui.plain import table

table._KEY_REPEAT = 3600  # An Enter after a line is never a fresh one, however slow the machine.
main()
"""


def test_the_curtain_leaves_nothing_private_on_the_screen_or_in_the_history(start):
    game = [sys.executable, "-c", HELD_KEYS]
    room = start(Terminal, "solo", "--name", "Mia", "--with", "Lea", *QUICK, game=game)
    room.expect("^Mia, it is your turn")
    assert "You hold" not in room.text
    room.say("mia")
    card = room.expect(r"You hold: (\w+)")[1]
    room.type(f"give {card}\r\r")  # With one Enter too many.
    room.expect("^Lea, it is your turn")
    room.type("\x1b[A\x1b[Asay hello\r")
    room.expect('says: "hello"')
    assert "You hold" not in room.text and f"give {card}" not in room.text
    assert b"\x1b[3J" in room.output
    room.say("yes")
    room.expect("^-- Lea --")


def test_on_a_dumb_terminal_the_curtain_scrolls_the_hand_away_without_escape_codes(start):
    room = start(Terminal, "solo", "--name", "Mia", "--with", "Lea", *QUICK, term="dumb")
    room.expect("^Mia, it is your turn")
    room.say("mia")
    room.say("give " + room.expect(r"You hold: (\w+)")[1])
    room.expect("^Lea, it is your turn")
    assert "You hold" not in room.text and b"\x1b" not in room.output


def test_a_fresh_enter_plays_the_only_move_there_is(start):
    ueli = start(Terminal, "learn", size=(120, 200))
    ueli.expect("Enter plays your only move. King: Asta comes out")
    ueli.say("")
    ueli.expect("Your King")


SLOW_BOTS = """
from dog_tui.flows.tables import solo
from dog_tui.plain import run_plain, table
from dog_tui.settings.model import Settings, SettingsStore
from tests.dog_tui.tui.player import SetTable
table._KEY_REPEAT = 0  # Every Enter is a fresh one.
slow = SetTable("h/20/36/50", "2 3 5 6 8 9")
run_plain(SettingsStore(Settings(name="Ueli")), lambda front: solo(front, slow))
"""


def test_enter_hurries_bots_that_would_pause_for_minutes():
    environment = dict(os.environ, TERM="xterm-256color", PYTHONPATH=str(Path(__file__).parents[3]))
    with closing(Terminal([sys.executable, "-c", SLOW_BOTS], environment, size=(120, 200))) as ueli:
        ueli.expect("^> ")
        ueli.expect("Enter")
        ueli.say("")
        ueli.expect("Enter hurries the bots")
        assert "Round 2" not in ueli.text
        ueli.say("")
        ueli.expect("Which card do you give")


def test_the_title_asks_for_a_name_once(start):
    first = start(Terminal)
    first.say("setup")
    first.expect("What shall the others call you")
    first.say("Zoë")
    first.expect("Seat 1: Zoë")
    second = start(Terminal)
    second.say("setup")
    second.expect("Seat 1: Zoë")


def test_whoever_finds_the_table_full_may_wait_for_a_seat(start):
    mia = start(Program, "host", "--players", "2", "--name", "Mia", "--with", "Lea", *PRIVATE)
    ueli = start(Terminal, "join", mia.expect(r"dog-tui join (\S+)")[1], "--name", "Ueli")
    ueli.expect("The table is full. Watch")
    ueli.say("yes")
    mia.expect("Ueli is waiting for a seat")
