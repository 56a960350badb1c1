"""Editing a line with no escape codes, checked against what a terminal would show."""

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dog_tui.plain.line_editor import LineEditor

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


def entered(keys):
    """Typed a character at a time, which also tears every escape sequence apart."""
    editor, lines = LineEditor(), []
    for character in keys:
        editor.feed(character)
        if (line := editor.next_line()) is not None:
            lines.append(line)
            editor.finish()
    return lines


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        (f"{UP}\r", [""]),
        (f"look\rhint\r{UP}{UP}\r", ["look", "hint", "look"]),
        (f"look\r\rlook\rsa{UP}{UP}{DOWN}y\r", ["look", "", "look", "say"]),
        (f"look\r{UP}s\r\x1bOA\x1bOA\r", ["look", "looks", "look"]),
        (f"ata{LEFT}{LEFT}s{RIGHT}\x1b[3~\x05a 9\r", ["asta 9"]),
        ("bello 9\x1b[1;5D\x1bb\x0bcora\x01\x7fW \r", ["W cora"]),
        ("say good cat\x17dog\x1b[H\x1bf\x15\x04\r", ["good dog"]),
        ("say\xa0hi\r\nlook\n", ["say hi", "look"]),
        ("\x1b[15~\x1b[1;2A\x1b[[A\x1b\x007\r", ["7"]),
    ],
)
def test_keys(keys, lines):
    assert entered(keys) == lines


def test_ctrl_d_on_an_empty_line_ends_the_input():
    with pytest.raises(EOFError):
        entered("a\x7f\x04")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"ab 小ü\x7f\x01\x05\x17\x0b", "dog " * 6, LEFT, RIGHT, "\x1bb"])))
def test_the_screen_shows_the_text_round_the_cursor_on_one_row(keys):
    editor, screen = LineEditor(), pyte.Screen(20, 2)
    stream = pyte.Stream(screen)
    for key in [*keys, "|"]:
        editor.feed(key)
        editor.next_line()
        stream.feed(editor.draw(20))
    row = screen.buffer[0]
    shown = "".join(row[x].data for x in range(20)).rstrip()
    assert shown.startswith("> ") and shown[2:] in editor.text
    assert (screen.cursor.y, row[screen.cursor.x - 1].data) == (0, "|")
    stream.feed(editor.erase())
    assert not "".join(row[x].data for x in range(20)).strip()
