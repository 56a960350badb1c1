"""What a front end gets back for a typed line."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.move_draft.draft import Draft

ABANDON = "abandon"


class Wish(StrEnum):
    """Something that only the front end can do."""

    QUIT = auto()
    HELP = auto()
    LOG = auto()
    THEME = auto()
    LANGUAGE = auto()
    SETTINGS = auto()
    NEXT = auto()
    REVIEW = auto()
    REPLAY = auto()
    STATISTICS = auto()
    ADDRESS = auto()


class Reply(NamedTuple):
    lines: Sequence[TextLine] = ()
    wish: Wish | None = None
    argument: str = ""  # The theme or language wished for; with QUIT, `ABANDON` or nothing.
    keep: bool = False  # A move typed out of turn, which may wait in the prompt for a fresh Enter.


class Preview(NamedTuple):
    """What a line would do, while it is still being typed."""

    draft: Draft | None = None
    note: str = ""
    problem: bool = False
    completion: str = ""  # The whole line, with its last word finished.


def answer(*texts: str) -> Reply:
    return Reply([TextLine(text) for text in texts])


def complaint(text: str) -> Reply:
    return Reply([TextLine(text, Tone.PROBLEM)])
