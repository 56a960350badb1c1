"""The ways in which a typed word can name a dog.

Scripts say `b` or `bello` for the typist's second dog on any seat, while on the board Bello and
his B belong to the first seat. So a line is read in each way in turn, and the first reading that
the rules allow is taken.
"""

from collections.abc import Iterator
from enum import Enum, auto

from dog_engine.dogs import Dog
from dog_tui.language.dogs_and_landmarks import DOG_NAMES, dog_name
from dog_tui.language.seating import DOG_LETTERS, Seating
from dog_tui.prompt.moves.spec import DogRef


class Naming(Enum):
    POSITION = auto()  # `a` to `d` and `asta` to `dino` are mine; `lb` is Lea's second dog.
    NAME = auto()  # Names and initials are those on the board, but `a` to `d` are mine.
    INITIAL = auto()  # Every letter is an initial, also `a` to `d` and the letters of cards.


def dogs_at(seating: Seating) -> Iterator[Dog]:
    for seat, names in enumerate(DOG_NAMES[: len(seating.names)]):
        yield from (Dog(seat, number) for number in range(len(names)))


def initial(dog: Dog) -> str:
    return dog_name(dog)[0].lower()


def dog_letters(seating: Seating, naming: Naming) -> dict[str, DogRef]:
    """The dog that each single letter stands for."""
    mine = {letter: DogRef(None, number) for number, letter in enumerate(DOG_LETTERS)}
    if naming is Naming.POSITION:
        return mine
    initials = {initial(dog): DogRef(*dog) for dog in dogs_at(seating)}
    return initials | mine if naming is Naming.NAME else initials
