"""Piped lines are understood as each system and shell writes them."""

import io
import subprocess
import sys

import pytest

from dog_tui.language.input_decoding import read_lines

SCRIPT = "gib den König\r\nsag grüezi\r\n"


@pytest.mark.parametrize("claimed", ["cp1252", "utf-8", "ascii"])
@pytest.mark.parametrize("written", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_whatever_the_system_claims(written, claimed):
    lines = read_lines(io.BytesIO(SCRIPT.encode(written)), claimed, 100)
    assert [line.strip() for line in lines] == SCRIPT.splitlines()


def test_a_locale_of_its_own_is_believed():
    assert list(read_lines(io.BytesIO("Юля".encode("koi8-r")), "koi8-r")) == ["Юля"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a DOS code page")
def test_what_cmd_echoes():
    assert "".join(read_lines(io.BytesIO(SCRIPT.encode("oem")), "cp1252")) == SCRIPT


def test_the_game_reads_utf_8_with_a_byte_order_mark_where_the_system_says_cp1252(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    options = ["--lang", "de", "--seed", "1", "--level", "pup", "--pace", "0"]
    command = [sys.executable, "-m", "dog_tui", "solo", *options]

    def told_after(typed):
        return subprocess.run(command, input=typed, capture_output=True, check=True).stdout

    told = told_after("gib den König\r\n\x1b[A\r\n".encode("utf-8-sig"))
    assert told == told_after(b"gib den Koenig\n\n") and b"> gib den Koenig" in told
