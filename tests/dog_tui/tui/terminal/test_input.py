"""Every key as modern and old terminals send it, and no input that hides a later key."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from dog_tui.tui.terminal.input_parser import LONGEST_PASTE, REST_TIMEOUT, InputParser
from tests.dog_tui.tui.terminal.noise import FRAGMENTS


def named(message):
    match message:
        case events.Key():
            return message.character if message.is_printable else message.key
        case events.Paste():
            return f"paste:{message.text}"
        case events.MouseEvent():
            return f"{type(message).__name__} {message.button} {message.x},{message.y}"
    return type(message).__name__


def parsed(*pieces):
    """Each text arrives at once, and each number is a silence of so many seconds."""
    now = 0.0
    parser, messages = InputParser(clock=lambda: now), []
    for piece in pieces:
        if isinstance(piece, str):
            messages += parser.feed(piece)
        else:
            now += piece
            messages += parser.tick()
    return [named(message) for message in messages]


ENCODINGS = {
    "backspace": ["\x7f", "\x08", "^[127u", "^[127;2u", "^[127;65u", "^[27;2;127~", "^[8u"],
    "enter": [
        "\r",
        "\n",
        "\r\n",
        "\r\0",
        "^[13u",
        "^[13;2u",
        "^[57414;129u",
        "\x1bOM",
        "^[27;5;13~",
    ],
    "escape": ["\x1b", "^[27u", "^[27;129u", "^[27;1:1u", "^[91;5u"],
    "up": ["^[A", "\x1bOA", "^[1;129A", "^[1;1:2A", "^[57419u", "^[57419;65u"],
    "home": ["^[H", "\x1bOH", "^[1~", "^[7~", "^[1;65H", "^[57423u"],
    "pageup": ["^[5~", "^[5;129~", "^[57421u"],
    "delete": ["^[3~", "^[3;1:1~", "^[57426u"],
    "f1": ["\x1bOP", "^[11~", "^[[A", "^[P", "^[1;129P"],
    "shift+tab": ["^[Z", "^[9;2u", "^[27;2;9~"],
    "ctrl+left": ["^[1;5D", "^[5D", "\x1bO5D", "\x1bOd", "\x1bb", "^[1;3D", "^[98;3u", "^[1;133D"],
    "ctrl+w": ["\x17", "\x1b\x7f", "^[127;3u", "^[127;5u"],
    "ctrl+q": ["\x11", "^[113;5u", "^[113;197u", "^[27;5;113~", "^[1081::113;5u", "^[81;6u"],
    "7": ["7", "\x1bOw", "^[57406;129u", "^[55u"],
    "5": ["\x1bOu"],
    "+": ["\x1bOk", "^[57413u", "^[49;2;43u", "^[49:43;2u"],
    "Ü": ["Ü", "^[252;2u", "^[252;65u", "^[0;;220u"],
    " ": [" ", "\xa0", "\u202f", "\u3000", "^[32;2u", "^[32;3;160u"],
}


@pytest.mark.parametrize("key", ENCODINGS)
def test_a_key_has_one_name_however_it_is_sent_or_torn_apart(key):
    for sequence in ENCODINGS[key]:
        sequence = sequence.replace("^", "\x1b")
        assert parsed(sequence, 0.2) == parsed(*sequence, 0.2) == [key], repr(sequence)


@pytest.mark.parametrize(
    "sequence",
    [
        "\x1b[97;1:3u",  # A key's release.
        "\x1b[57441;2u",  # Shift alone.
        "\x1b[99999999u",
        "\x1b[55296u",
        "\x1b[O",
        "\x1b[?62;4c",
        "\x1b[12;40R",
        "\x1b[48;9000;9000;0;0t",
        "\x1b[?2048;1$y",
        "\x1b]11;rgb:0000/0000/0000\x1b\\",
        "\x1bP>|tmux 3.3a\x1b\\",
        "\x1b[" + "1;" * 60 + "m",
        "\x9b",
    ],
)
def test_what_is_no_key_types_nothing(sequence):
    assert parsed(sequence + "x") == parsed(*sequence, "x") == ["x"]


def test_on_a_slow_link_no_key_is_lost_or_torn():
    assert parsed("\x1b\r\x1b?\x1b\x1b[B") == ["escape", "enter", "escape", "?", "escape", "down"]
    assert parsed("\x1b[", 0.5, "1;5", 0.5, "D") == ["ctrl+left"]


@pytest.mark.parametrize(
    "click", ["\x1b[<0;5;3M\x1b[<0;5;3m", "\x1b[M %#\x1b[M#%#", "\x1b[32;5;3M\x1b[35;5;3M"]
)
def test_a_click_in_each_protocol(click):
    assert parsed(click) == ["MouseDown 1 4,2", "MouseUp 1 4,2"]


def test_a_paste_is_one_line_of_text_and_presses_no_key():
    paste = "\x1b[200~say\xa0good\r\n\x1b[31mdog\x11\r\x1b[201~"
    assert parsed(paste + "\r") == ["paste:say good dog", "enter"]
    assert parsed(*"\x1b[200~a\rb\x1b[201~x") == ["paste:a b", "x"]


def test_a_huge_paste_is_a_few_events_with_or_without_brackets():
    text = "woof " * 800
    assert parsed("\x1b[200~", *[text] * 100, "\x1b[201~") == [f"paste:{text[:LONGEST_PASTE]}"]
    assert parsed(f"{text}\r{text}") == [f"paste:{text[:LONGEST_PASTE]}", "enter", parsed(text)[0]]


def test_a_flood_of_keys_is_cut_short_but_for_quitting_and_what_comes_later():
    flood = "x\x7f" * 2000
    assert parsed(flood, flood, "y") == ["x", "backspace"] * 500 + ["y"]
    assert parsed(flood + "\x11\x1b[B\r")[1000:] == ["ctrl+q", "down", "enter"]
    assert len(parsed(flood, 2, flood)) == 2000
    assert parsed("look\r" * 800).count("enter") == 90


def test_a_paste_that_never_ends_is_ended_by_silence():
    assert parsed("\x1b[200~abc", REST_TIMEOUT, "\r") == ["paste:abc", "enter"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3)).map("".join), max_size=4),
    st.sampled_from(["\x11", "\x1b[113;5u"]),
)
def test_after_any_input_ctrl_q_arrives_at_once(pieces, ctrl_q):
    assert parsed(*pieces, ctrl_q)[-1] == "ctrl+q"
