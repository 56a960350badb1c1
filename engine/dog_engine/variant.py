"""What may differ between two games: the number of seats and the house rules."""

from dataclasses import dataclass, field
from enum import StrEnum

TABLE_SIZES = (4, 6)
FIELDS_PER_SEAT = 16

Team = tuple[int, ...]


class HouseRule(StrEnum):
    SIX_AGAIN = "six-again"
    JOKER_FINISH = "joker-finish"
    CANADIAN_SEVEN = "canadian-seven"
    IDLE_JACK = "idle-jack"
    QUICK_START = "quick-start"


PRESETS: dict[str, frozenset[HouseRule]] = {
    "classic": frozenset(),
    "braendi": frozenset({HouseRule.SIX_AGAIN, HouseRule.JOKER_FINISH, HouseRule.IDLE_JACK}),
}


@dataclass(frozen=True, slots=True)
class Rules:
    seats: int = 4
    house: frozenset[HouseRule] = frozenset()
    fields: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.seats not in TABLE_SIZES:
            raise ValueError(f"a table has 4 or 6 seats, not {self.seats}")
        object.__setattr__(self, "fields", self.seats * FIELDS_PER_SEAT)

    def partner(self, seat: int) -> int:
        return (seat + self.seats // 2) % self.seats

    def team(self, seat: int) -> Team:
        """The seats that win together with this one, itself included, the lowest first."""
        return self.pair(seat)

    def all_teams(self) -> tuple[Team, ...]:
        return tuple(self.pairs())

    def gift_to(self, seat: int) -> int:
        """Who gets this seat's gift."""
        return self.partner(seat)

    def gift_from(self, seat: int) -> int:
        """Whose gift this seat gets."""
        return self.partner(seat)

    def pair(self, seat: int) -> tuple[int, int]:
        """The seat and its partner, the lower first."""
        first = seat % (self.seats // 2)
        return first, self.partner(first)

    def pairs(self) -> list[tuple[int, int]]:
        return [self.pair(seat) for seat in range(self.seats // 2)]

    def hand_size(self, round_number: int) -> int:
        """Rule 4. Rounds count from 1."""
        if HouseRule.SIX_AGAIN in self.house:
            return 6 - (round_number - 1) % 5
        return 6 if round_number == 1 else 5 - (round_number - 2) % 4
