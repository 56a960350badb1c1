"""Who is at the table, and which of them is me."""

from dataclasses import dataclass

from dog_engine.dogs import Dog

DOG_LETTERS = "abcd"
MY_LETTER = "@"


@dataclass(frozen=True)
class Seating:
    names: tuple[str, ...]
    letters: tuple[str, ...]  # One ASCII capital a seat, all different.
    me: int | None
    bots: frozenset[int] = frozenset()  # The story may give these seats lines, and no others.

    def letter(self, seat: int) -> str:
        return MY_LETTER if seat == self.me else self.letters[seat]

    def tag(self, dog: Dog) -> str:
        """A short way to type a dog: `@a`, `Rb`."""
        return self.letter(dog.seat) + DOG_LETTERS[dog.number]
