"""The forms that the answer to a question takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dog_engine.bots import Advice
from dog_engine.view import SeatView
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd


class FollowUp(NamedTuple):
    """A yes-or-no question back to the player."""

    text: str
    on_yes: cmd.Command
    on_no: cmd.Command | None = None


class AdviceRequest(NamedTuple):
    """An answer that waits for the strongest bot."""

    view: SeatView
    word: Callable[[Advice], str]


@dataclass(frozen=True)
class Reply:
    lines: Sequence[TextLine] = ()
    then: cmd.Command | None = None  # Never one that plays a card.
    offer: FollowUp | None = None
    advice: AdviceRequest | None = None
    is_aside: bool = False  # After it, a `yes` would no longer clearly mean a proposed move.
