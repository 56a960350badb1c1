"""Reads what people type and pipe, whose encoding is seldom what the system says it is."""

import codecs
import re
import sys
from collections.abc import Iterator
from typing import BinaryIO

# `echo` in cmd writes ä, ö, ü and é as bytes that the usual code page has for punctuation.
_DOS_LETTERS = re.compile(rb"[\x00-\xa5]*[\x80-\x9a][\x00-\xa5]*")


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8, though they should be, are most often Latin-1."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


codecs.register_error("as-western", _as_western)


def keyboard_decoder(encoding: str) -> codecs.IncrementalDecoder:
    """For a terminal whose locale names this encoding. No byte makes it raise."""
    is_unset = codecs.lookup(encoding).name == "ascii"
    return codecs.getincrementaldecoder("utf-8" if is_unset else encoding)("as-western")


def read_lines(stream: BinaryIO, encoding: str, longest: int = -1) -> Iterator[str]:
    """Each line as UTF-8 if it is, or as UTF-16 after that byte order mark, or in `encoding`.

    It reads nothing ahead. Of a line with more than `longest` bytes the rest is dropped.
    """
    is_utf16 = False
    while line := stream.readline(longest):
        rest = line
        while len(rest) == longest and not rest.endswith(b"\n"):
            rest = stream.readline(longest)
        is_utf16 |= line.startswith(codecs.BOM_UTF16_LE) and line[3:4] == b"\0"
        if is_utf16:  # What Windows PowerShell's `>` writes.
            text = (line + stream.read(1)).decode("utf-16-le", "ignore")
        else:
            text = _decoded(line, encoding)
        yield text.removeprefix("\ufeff")


def _decoded(line: bytes, encoding: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        if sys.platform == "win32" and _DOS_LETTERS.fullmatch(line):
            return line.decode("oem", "replace")
        return keyboard_decoder(encoding).decode(line, final=True)
