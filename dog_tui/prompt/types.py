"""Everything that a player can ask of a session, whether by a typed line, a menu, a key or a click.

A command is a value with its arguments already parsed. `PlayerSession.run` carries it out.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from dog_net.protocol.requests import Request
from dog_tui.draft.draft import Draft


class Help(Enum):
    """What the program works out for a player beyond the rules. A table may do without both."""

    OPEN = auto()  # There for all alike, so nobody is told: warnings, and the count of cards.
    ADVICE = auto()  # A judgement that was asked for. Opponents who are people are told of it.


# Making a move.


@dataclass(frozen=True)
class Choose:
    """Sends a complete draft. Any other becomes the move in the making."""

    draft: Draft


@dataclass(frozen=True)
class ShowDraft:
    """Makes the draft the move in the making. Even a complete one is not sent."""

    draft: Draft


@dataclass(frozen=True)
class Propose:
    """Shows a complete draft that only comes near to what was typed, and asks about it."""

    draft: Draft


@dataclass(frozen=True)
class Back:
    """Says no to the open question, or takes back one step of the move in the making."""


@dataclass(frozen=True)
class UndoMove:
    """Like `Back` halfway through a move. Otherwise asks to take back my last move."""


@dataclass(frozen=True)
class Hint:
    pass


@dataclass(frozen=True)
class AutoMove:
    """Plays the hint."""


@dataclass(frozen=True)
class Answer:
    """To the open question."""

    yes: bool


@dataclass(frozen=True)
class RunLine:
    """A corrected line, parsed only once the player has agreed to it."""

    text: str


# Asking about the game. None of these changes it.


class QueryKind(StrEnum):
    LOOK = auto()
    SCORE = auto()
    INVENTORY = auto()
    EXAMINE = auto()
    PLAYED = auto()
    MOVES = auto()
    WHY = auto()
    RULES = auto()
    WHO = auto()
    ASK = auto()  # Any question or remark in the player's own words.


@dataclass(frozen=True)
class Query:
    kind: QueryKind
    subject: str = ""
    topic: str = ""  # Of an `ASK`, once the player has said which of two readings was meant.


@dataclass(frozen=True)
class Recap:
    pass


class Page(StrEnum):
    """What each front end shows in its own way."""

    HELP = auto()
    LOG = auto()
    SETTINGS = auto()
    HOUSE_RULES = auto()
    INVITATION = auto()
    RESULT = auto()
    STATISTICS = auto()
    REVIEW = auto()
    REPLAY = auto()
    LEDGER = auto()


@dataclass(frozen=True)
class OpenPage:
    page: Page


# The table.


@dataclass(frozen=True, init=False)
class Send:
    """Requests for the table, which alone decides who may make them."""

    requests: tuple[Request, ...]

    def __init__(self, *requests: Request) -> None:
        object.__setattr__(self, "requests", requests)


@dataclass(frozen=True)
class Greet:
    """Asks whether a remark is to be said to the table."""

    text: str


@dataclass(frozen=True)
class RemovePerson:
    """Asks first."""

    name: str


@dataclass(frozen=True)
class Autoplay:
    """Hands my seat to a bot, or takes it back."""

    on: bool


@dataclass(frozen=True)
class StartGame:
    """Asks first if bots would take seats that people could still come to."""


@dataclass(frozen=True)
class RepeatTable:
    """Sets the table up as it was the last time that I hosted one."""


@dataclass(frozen=True)
class ShowClock:
    pass


@dataclass(frozen=True)
class ShowEncryption:
    pass


@dataclass(frozen=True)
class SwitchSsh:
    on: bool


@dataclass(frozen=True)
class SwitchWeb:
    on: bool


@dataclass(frozen=True)
class SwitchPrivate:
    on: bool


@dataclass(frozen=True)
class LeaveTable:
    """Asks first if something is at stake, unless that is `confirmed`."""

    abandon: bool = False
    confirmed: bool = False


@dataclass(frozen=True)
class Skip:
    """Goes on to what comes next, where a guide has anything to go on to."""


@dataclass(frozen=True)
class RunOwnVerb:
    """One of the guide's own."""

    name: str


# A change of hosts.


@dataclass(frozen=True)
class TakeOver:
    """Opens a copy of the table here, while its host is gone."""


@dataclass(frozen=True)
class OfferTable:
    """Offers the table that I host to my guests."""

    confirmed: bool = False


@dataclass(frozen=True)
class AnswerOffer:
    agree: bool


@dataclass(frozen=True)
class Follow:
    """Asks whether to go to the other table that somebody hosts. With its `key`, goes there."""

    name: str | None = None
    key: str | None = None


@dataclass(frozen=True)
class Stay:
    """Turns down the table with this key, or else the offer to take mine over."""

    key: str | None = None


# Several people at one terminal.


@dataclass(frozen=True)
class AddCompanion:
    """Seats another person at this terminal. With no name, I play a second hand myself."""

    name: str = ""


@dataclass(frozen=True)
class DismissCompanion:
    name: str


@dataclass(frozen=True)
class PassKeyboard:
    name: str = ""  # By default to the next person here.


@dataclass(frozen=True)
class LiftCurtain:
    pass


# Preferences.


@dataclass(frozen=True)
class ChangeSetting:
    name: str  # A field of `Settings`.
    value: str | float | bool


@dataclass(frozen=True)
class NextTheme:
    pass


MoveCommand = Choose | ShowDraft | Propose | Back | UndoMove | Hint | AutoMove
TableCommand = (
    OpenPage
    | LeaveTable
    | Skip
    | RunOwnVerb
    | Greet
    | RemovePerson
    | Autoplay
    | StartGame
    | ShowClock
    | ShowEncryption
    | SwitchSsh
    | SwitchWeb
    | SwitchPrivate
)
CompanionCommand = AddCompanion | DismissCompanion | PassKeyboard | LiftCurtain
HostChangeCommand = TakeOver | OfferTable | AnswerOffer | Follow | Stay
Command = (
    MoveCommand
    | HostChangeCommand
    | CompanionCommand
    | TableCommand
    | Send
    | RepeatTable
    | Answer
    | RunLine
    | Query
    | Recap
    | ChangeSetting
    | NextTheme
)
