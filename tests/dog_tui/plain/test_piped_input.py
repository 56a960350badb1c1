"""Piped lines are UTF-8 whatever the system claims, and any other is refused by name."""

import subprocess
import sys

import pytest

from dog_tui.settings import paths

SOLO = [sys.executable, "-m", "dog_tui", "solo", "--seed", "1", "--level", "pup", "--pace", "0"]


@pytest.mark.parametrize(("written", "refused"), [("cp1252", [1]), ("utf-16", [1, 2, 3])])
def test_a_line_in_another_encoding_is_named_and_not_guessed_at(written, refused):
    script = "say grüezi\r\nwho\r\n".encode(written)
    ran = subprocess.run(SOLO, input=script, capture_output=True)
    problems = ran.stderr.decode().splitlines()
    assert ran.returncode == 2 and b"ezi" not in ran.stdout
    assert [line.partition(" is not UTF-8")[0] for line in problems] == [
        f"dog-tui: Line {number}" for number in refused
    ]
    assert (b"> who" in ran.stdout) == (written == "cp1252")


def test_the_game_reads_utf_8_with_a_byte_order_mark_where_the_system_says_cp1252(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [*SOLO, "--lang", "de"]

    def told_after(typed):
        paths.heard_file().unlink(missing_ok=True)
        return subprocess.run(command, input=typed, capture_output=True, check=True).stdout

    told = told_after("gib den König\r\n\x1b[A\r\n".encode("utf-8-sig"))
    assert told == told_after(b"gib den Koenig\n\n") and b"> gib den Koenig" in told
