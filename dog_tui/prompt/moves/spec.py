"""What a player asked for, as far as it was said. `None` always means "not said"."""

from enum import Enum, auto
from typing import NamedTuple

from dog_engine.actions import Play
from dog_engine.board import Place
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.illegal_move import Reason


class MoveKind(Enum):
    START = auto()
    SWAP = auto()
    GIVE = auto()
    FOLD = auto()


class DogRef(NamedTuple):
    """A dog as it was named: `Lea's a`, or only `Lea`, or only `a`."""

    seat: int | None = None
    number: int | None = None

    def fits(self, dog: Dog) -> bool:
        return self.seat in (None, dog.seat) and self.number in (None, dog.number)


class Leg(NamedTuple):
    """One dog's share of a move."""

    dog: DogRef | None = None
    steps: int | None = None
    rest: bool = False  # Whatever is left of a 7.
    back: bool | None = None
    barn: bool | None = None
    target: Place | None = None
    victim: DogRef | None = None


class MoveSpec(NamedTuple):
    card: Card | None = None
    rank: Card | None = None  # What a joker stands for.
    kind: MoveKind | None = None
    legs: tuple[Leg, ...] = ()
    shorthand: bool = False  # Shorthand: `4a` goes forwards and `6b` into the barn, without asking.
    vague: bool = False  # The words could mean something else, so ask before playing.


class ForbiddenMove(Exception):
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


class UnclearMove(Exception):
    """A line that makes no move, though no rule is to blame. The key is under `prompt.unclear`."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class OutOfTurn(Exception):
    """The line looks like a move, and this is not the time for one."""


class UnknownWord(Exception):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word
