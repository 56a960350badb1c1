"""A line of text for the player. The full screen colours it by its tone; `--plain` does not."""

from enum import StrEnum
from typing import NamedTuple


class Tone(StrEnum):
    STORY = "story"
    CHAPTER = "chapter"
    GOOD_NEWS = "good-news"  # For the reader's team.
    BAD_NEWS = "bad-news"
    CATCH = "catch"  # These two are for a reader with no stake in it.
    HOMECOMING = "homecoming"
    SPEECH = "speech"  # A bot or Barry speaks.
    ENDING = "ending"
    CHAT = "chat"
    REACTION = "reaction"  # Chat that also shows beside its seat, where there is a board.
    TABLE = "table"  # Comings and goings.
    TYPED = "typed"  # The player's own line, echoed.
    REPLY = "reply"
    PROBLEM = "problem"
    GUIDE = "guide"  # Barry teaches.


class TextLine(NamedTuple):
    text: str  # Plain text, never markup.
    tone: Tone = Tone.REPLY
    seat: int | None = None  # The player whom it is about.
    continues: bool = False  # It belongs to the paragraph of the narrator's line before it.
    in_a_line: str = ""  # Only for a player's turn: its bare facts, for where room is short.
    is_news: bool = False  # A turn with a catch, a swap or a dog that reaches the barn.
