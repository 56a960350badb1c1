"""A move as far as it was said. `None` always means "not said"."""

from enum import Enum, auto
from typing import NamedTuple

from dog_engine.actions import Play
from dog_engine.board import Place
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.illegal_move import Reason

Dogs = frozenset[Dog]  # Those that the words could mean: one for a name, four for a player.


class MoveKind(Enum):
    START = auto()
    SWAP = auto()
    GIVE = auto()
    FOLD = auto()


class Leg(NamedTuple):
    """One dog's share of a move."""

    dogs: Dogs | None = None
    steps: int | None = None
    rest: bool = False  # Whatever is left of a 7.
    back: bool | None = None
    barn: bool | None = None
    target: Place | None = None
    victims: Dogs | None = None

    @property
    def is_only_a_dog(self) -> bool:
        return self == Leg(self.dogs)


class MoveSpec(NamedTuple):
    card: Card | None = None
    rank: Card | None = None  # What a joker stands for.
    kind: MoveKind | None = None
    legs: tuple[Leg, ...] = ()
    spared: Dogs = frozenset()  # Neither to be moved nor caught: `anyone but Emma`.
    shorthand: bool = False  # `4a` goes forwards and `6b` into the barn, without asking.
    vague: bool = False  # The words could mean something else, so ask before playing.

    @property
    def says_how(self) -> bool:
        """Whether it says more than the card."""
        return bool(self.legs or self.kind or self.spared)


class ParseError(Exception):
    """A line makes no move."""


class ForbiddenMove(ParseError):
    """A rule forbids what was typed. The rest helps to word it."""

    def __init__(
        self,
        reason: Reason,
        play: Play | None = None,
        stuck: Card | None = None,
        wanted: tuple[Card, ...] = (),
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.play = play  # What was tried.
        self.stuck = stuck  # A card that has no move at all.
        self.wanted = wanted  # The cards that would do it.


class UnclearMove(ParseError):
    """No rule is to blame. The key is under `prompt.unclear`."""

    def __init__(self, key: str, dog: Dog | None = None) -> None:
        super().__init__(key)
        self.key, self.dog = key, dog


class OutOfTurn(ParseError):
    """The line looks like a move, and this is not the time for one."""


class Correction(NamedTuple):
    words: str
    line: str


class UnknownWord(ParseError):
    """Also a known word in a place where it cannot be understood."""

    def __init__(self, word: str, correction: Correction | None = None) -> None:
        super().__init__(word)
        self.word, self.correction = word, correction
