"""What a player asked for, as far as it was said. `None` always means "not said"."""

from enum import Enum, auto
from typing import NamedTuple

from dog_engine.board import Place
from dog_engine.cards import Card
from dog_engine.dogs import Dog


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
    """One dog's share of an order."""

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
    deed: MoveKind | None = None
    legs: tuple[Leg, ...] = ()
    terse: bool = False  # Shorthand: `4a` goes forwards and `6b` into the barn, without asking.
    vague: bool = False  # The words could mean something else, so ask before playing.


class Muddle(Exception):
    """A line that makes no move, though no rule is to blame. The key is under `prompt.muddle`."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class OutOfTurn(Exception):
    """The line looks like a move, and this is not the time for one."""


class UnknownWord(Exception):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word
