"""A piece of the story. The full screen colours it by its tone; `--plain` prints only the text."""

from enum import StrEnum
from typing import NamedTuple


class Tone(StrEnum):
    STORY = "story"
    CHAPTER = "chapter"
    CATCH = "catch"
    HOMECOMING = "homecoming"
    ENDING = "ending"
    CHAT = "chat"
    TABLE = "table"  # Comings and goings.
    TYPED = "typed"  # The player's own line, echoed.
    REPLY = "reply"
    PROBLEM = "problem"
    COACH = "coach"


class TextLine(NamedTuple):
    text: str  # One paragraph of plain text, never markup.
    tone: Tone = Tone.REPLY
    seat: int | None = None  # The player whom it is about.
