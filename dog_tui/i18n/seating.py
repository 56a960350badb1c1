"""Who is at the table, and what they and their dogs are called from where I sit."""

from dataclasses import dataclass

from dog_engine.board import FRESH, HOME, Place, in_barn
from dog_engine.dogs import Dog
from dog_engine.variant import FIELDS_PER_SEAT

DOG_NAMES = ("Asta", "Bello", "Cora", "Dino")
DOG_LETTERS = "abcd"
MY_LETTER = "@"


@dataclass(frozen=True)
class Seating:
    names: tuple[str, ...]
    letters: tuple[str, ...]  # One ASCII capital a seat, all different.
    me: int | None

    def letter(self, seat: int) -> str:
        return MY_LETTER if seat == self.me else self.letters[seat]

    def tag(self, dog: Dog) -> str:
        """What is written on the marble: `@a`, `Rb`."""
        return self.letter(dog.seat) + DOG_LETTERS[dog.number]

    def short_name(self, dog: Dog) -> str:
        """My dogs go by name, the others by their tag."""
        return DOG_NAMES[dog.number] if dog.seat == self.me else self.tag(dog)

    def field_name(self, seat: int, place: Place) -> str:
        """A track field by the start before it: `L6` is six past L's start."""
        assert place != HOME and not in_barn(place)
        owner, past = (seat, 0) if place == FRESH else divmod(place, FIELDS_PER_SEAT)
        return f"{self.letter(owner)}{past}"
