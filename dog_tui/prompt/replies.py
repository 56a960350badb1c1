"""What a front end gets back for a typed line."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from dog_tui.picker import Draft
from dog_tui.story.lines import Line, Tone

ABANDON = "abandon"


class Wish(StrEnum):
    """Something that only the front end can do."""

    QUIT = "quit"
    HELP = "help"
    LOG = "log"
    THEME = "theme"
    LANGUAGE = "language"
    SETTINGS = "settings"
    NEXT = "next"
    REVIEW = "review"
    REPLAY = "replay"
    STATISTICS = "statistics"
    ADDRESS = "address"


class Reply(NamedTuple):
    lines: Sequence[Line] = ()
    wish: Wish | None = None
    argument: str = ""  # The theme or language wished for; with QUIT, `ABANDON` or nothing.
    keep: bool = False  # A move typed out of turn, which may wait in the prompt for a fresh Enter.


class Peek(NamedTuple):
    """What a line would do, while it is still being typed."""

    draft: Draft | None = None
    note: str = ""
    problem: bool = False
    completion: str = ""  # The whole line, with its last word finished.


def answer(*texts: str) -> Reply:
    return Reply([Line(text) for text in texts])


def complaint(text: str) -> Reply:
    return Reply([Line(text, Tone.PROBLEM)])
