"""What a flow may ask of a front end. The full screen and the line mode each implement it.

A flow is a coroutine that leads a player somewhere, such as into a saved game. It awaits one
call at a time, and whatever takes a while goes through `wait`. A call that returns None means
that the player has gone back. One during which the player ends the program does not return.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:  # The title shows before any of these is imported.
    from dog_net.storage.finished_games import FinishedGame
    from dog_tui.history.ledger_text import LedgerPage
    from dog_tui.journey.adventure import Adventure, Call
    from dog_tui.language.catalog import Catalog
    from dog_tui.language.text_line import TextLine
    from dog_tui.session.player_session import PlayerSession
    from dog_tui.session.results import Exit
    from dog_tui.settings.model import SettingsStore

T = TypeVar("T")


class Mark(Enum):
    OPEN = auto()
    DONE = auto()
    STAR = auto()


class Option(NamedTuple):
    """In line mode it answers to its number, and to the vocabulary's menu words for its id."""

    id: str
    label: str
    about: str = ""  # Shown while the cursor is on it.
    value: str = ""
    steps: bool = False  # Left and Right change its value.
    line: str | None = None  # For line mode, in place of label and value. Empty is not listed.
    group: str = ""  # Among tiles. One with no group is a button below them.
    mark: Mark | None = None


class Group(NamedTuple):
    """Tiles that belong together."""

    id: str
    name: str
    score: str
    note: Sequence[str]  # In place of tiles, a row each.
    line: str  # All of that for line mode.


class Pick(NamedTuple):
    id: str
    verb: str = ""  # One of the menu's, if it was not simply picked.
    step: int = 1  # To the next value, or -1.
    typed: str = ""  # What a line said besides.


class Layout(Enum):
    LIST = auto()
    TITLE = auto()
    TILES = auto()


class Menu(NamedTuple):
    heading: str
    options: Sequence[Option]
    intro: Sequence[str] = ()
    problems: Sequence[str] = ()
    cursor: str = ""  # The id of the option that it opens at.
    number_one: str = ""  # The id of the option that line mode, which has no cursor, lists first.
    back: str | None = ""  # A label for the way back, other than the usual. None if there is none.
    verbs: Sequence[str] = ()  # What else can be done to an option: `delete`, `review`, `watch`.
    words: Sequence[str] = ()  # Ids that are not listed, but that line mode understands.
    how: str = ""  # Line mode's last line, which says what to type.
    read: Callable[[str], Pick | None] | None = None  # For a line that names no option.
    layout: Layout = Layout.LIST
    groups: Sequence[Group] = ()


# Each menu replaces the one in view. A choice is made for the player, but only on a screen: in
# line mode an answer may be half typed.
MenuChanges = AsyncGenerator[Menu | Pick, None]


class FrontEnd(Protocol):
    @property
    def store(self) -> SettingsStore: ...

    @property
    def catalog(self) -> Catalog: ...

    @property
    def is_plain(self) -> bool:
        """Whether this is the line mode."""

    @property
    def is_script(self) -> bool:
        """Whether the lines come from a pipe, which expects no question out of the ordinary."""

    async def choose(self, menu: Menu, changes: MenuChanges | None = None) -> Pick | None:
        """A menu with no options is only read, and line mode goes straight on."""

    async def ask(self, question: str, suggestion: str = "", *, secret: bool = False) -> str | None:
        """One line, which is never empty."""

    async def agrees(self, question: str, yes: str) -> bool:
        """`yes` labels the answer where it is picked from a list. No is the easier one to give."""

    async def tell(self, *paragraphs: str, is_problem: bool = False) -> None:
        """Something that must not be missed. A screen keeps it until the player goes on."""

    def mention(self, text: str) -> None:
        """Says what has just happened. A screen shows that by itself, unless it is waiting."""

    async def wait(self, text: str, work: Callable[[], Awaitable[T]]) -> T | None:
        """Only a screen shows the text, and lets the player call the work off."""

    async def read(self, heading: str, lines: Sequence[TextLine]) -> None: ...

    async def sit(self, session: PlayerSession) -> Exit:
        """Plays at the session's table until the player leaves it, and closes it."""

    async def explore(self, adventure: Adventure) -> Call:
        """Shows the journey's places and its map, until it needs the flow."""

    async def replay(self, game: FinishedGame) -> None: ...

    async def review(self, game: FinishedGame, seat: int) -> None: ...

    async def ledger(self, page: LedgerPage, problems: Sequence[str]) -> None: ...


Flow = Callable[[FrontEnd], Awaitable[object]]
