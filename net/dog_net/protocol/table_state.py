"""A table as one person at it sees it. The same values travel on the wire and reach the screen."""

from typing import Annotated

from msgspec import Meta, Struct

from dog_engine.bots import Level
from dog_engine.variant import HouseRule, Rules
from dog_net.protocol import limits
from dog_net.protocol.codes import Permission, SeatKind, Stage

# Ids end up in file names and DNS labels.
TableId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Pace = Annotated[float, Meta(ge=0, le=limits.LONGEST_PACE)]


class Seat(Struct, frozen=True, omit_defaults=True):
    kind: SeatKind
    name: str = ""
    letter: str = ""  # An ASCII capital that no other seat has; none on an empty seat.
    level: Level | None = None  # Of the bot that has the seat or stands in.
    owner: bool = False
    away: bool = False
    stand_in: bool = False  # A bot plays for this person.
    awaited: bool = False  # Away, and the owner has chosen to wait.
    wins: Count = 0  # The score across rematches.


class Knock(Struct, frozen=True):
    """Someone who asks the owner for a seat that a bot or another person has."""

    id: Count
    name: str
    seat: Count


class TableState(Struct, frozen=True, omit_defaults=True):
    id: TableId
    name: str
    stage: Stage
    game: Count  # Counts the games at this table from 1; 0 before the first.
    seats: tuple[Seat, ...]
    house: frozenset[HouseRule]
    pace: Pace
    may: frozenset[Permission]
    me: Count | None = None  # A spectator has no seat.
    spectators: tuple[str, ...] = ()
    knocks: tuple[Knock, ...] = ()  # Only the owner is told.

    @property
    def rules(self) -> Rules:
        return Rules(len(self.seats), self.house)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(seat.letter for seat in self.seats)
