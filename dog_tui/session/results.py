"""What a session gives a front end to show: results, questions and the rows of menus."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from dog_net.client.events import ClientEvent
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt.types import Answer, Command, Page
from dog_tui.story.reactions import Bubble

T = TypeVar("T")


@dataclass(frozen=True)
class TextPrompt:
    """A command that needs a line of text first."""

    question: str
    command: Callable[[str], Command]
    initial: str = ""


@dataclass(frozen=True)
class MenuRow:
    id: str  # Stays the same while the table changes, so that a cursor can stay on it.
    label: str
    command: Command | None = None
    value: str = ""
    about: str = ""
    previous: Command | None = None  # These two step through the values.
    next: Command | None = None
    submenu: tuple[MenuRow, ...] = ()
    text_prompt: TextPrompt | None = None


def cycle(values: Sequence[T], current: T, step: int) -> T:
    """The value `step` places on, wrapping round. From an unlisted one, the first."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]


@dataclass(frozen=True)
class Open:
    page: Page


@dataclass(frozen=True)
class Exit:
    """Leave the table now."""

    abandon: bool = False
    goes_on: bool = False  # To what follows a scenario, and not to stop.


@dataclass(frozen=True)
class SettingsChanged:
    name: str


Effect = Open | Exit | SettingsChanged


@dataclass(frozen=True)
class Result:
    """The answer to a command."""

    lines: Sequence[TextLine] = ()
    effect: Effect | None = None
    keep_line: bool = False  # A move typed out of turn may wait in the prompt for a fresh Enter.
    pending: Callable[[], Awaitable[Result]] | None = None  # The slow rest of the command.
    # These two are for the session, which has seen to them before a front end gets the result.
    asks: Question | None = None
    then: tuple[Command, ...] = ()


@dataclass(frozen=True)
class SessionUpdate:
    """What one event from the table changes for the player."""

    lines: Sequence[TextLine] = ()
    event: ClientEvent | None = None
    bell: bool = False
    new_game: bool = False
    bubbles: Sequence[Bubble] = ()


class QuestionKind(Enum):
    MOVE = auto()  # Whether to play a hint or a guess, which is the session's draft.
    REMARK = auto()  # Whether to say to the table what was typed at the prompt.
    CONFIRM = auto()
    LEAVE = auto()
    TABLE = auto()  # Somebody else asks.
    ENDING = auto()  # What to do after a scenario.


@dataclass(frozen=True)
class Question:
    kind: QuestionKind
    text: str
    answers: tuple[MenuRow, ...]  # The harmless one first.
    on_yes: Command
    on_no: Command | None = None
    typed_text: str = ""  # For yes and no alone, where `text` needs its list of answers.

    @property
    def yes_or_no(self) -> str:
        return self.typed_text or self.text


def yes_or_no(
    catalog: Catalog,
    text: str,
    on_yes: Command,
    on_no: Command | None = None,
    kind: QuestionKind = QuestionKind.CONFIRM,
) -> Question:
    answers = (
        MenuRow("no", catalog("session.no"), Answer(False)),
        MenuRow("yes", catalog("session.yes"), Answer(True)),
    )
    return Question(kind, text, answers, on_yes, on_no)


def reply(*texts: str) -> Result:
    return Result([TextLine(text) for text in texts])


def refusal(text: str, keep_line: bool = False) -> Result:
    return Result([TextLine(text, Tone.PROBLEM)], keep_line=keep_line)
