"""A table as one person at it sees it. The same values travel on the wire and reach the screen."""

import functools
from typing import Annotated

from msgspec import Meta, Struct

from dog_engine.bots import Level
from dog_engine.variant import HouseRule, Rules, Teams
from dog_net.protocol import limits
from dog_net.protocol.codes import Permission, SeatKind, Stage

# Ids end up in file names and DNS labels.
TableId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Pace = Annotated[float, Meta(ge=0, le=limits.LONGEST_PACE)]


Clock = Annotated[int, Meta(ge=0, le=limits.LONGEST_CLOCK)]  # Seconds a turn; 0 for no clock.
FirstTo = Annotated[int, Meta(ge=0, le=max(limits.MATCH_LENGTHS))]  # Wins; 0 for no match.


_rules = functools.cache(Rules)  # Every report asks for them several times.


class Seat(Struct, frozen=True, omit_defaults=True):
    kind: SeatKind
    name: str = ""
    letter: str = ""  # An ASCII capital that no other seat has; none on an empty seat.
    level: Level | None = None  # Of the bot that has the seat or stands in.
    owner: bool = False
    away: bool = False
    stand_in: bool = False  # A bot plays for this person.
    awaited: bool = False  # Away, and no bot stands in unless one is called.
    wins: Count = 0  # The score across rematches.
    standing_up: bool = False  # Will watch the next game.
    id: Count = 0  # As in the record. Someone who plays two hands has one id.


class Knock(Struct, frozen=True):
    """Someone at the door who needs consent."""

    id: Count
    name: str
    seat: Count | None  # None for a place among the spectators.
    in_use: bool = False  # A connected person has that seat.


class UndoRequest(Struct, frozen=True):
    """A player asks to take the last card back."""

    seat: Count
    waiting_for: tuple[Count, ...]


class Advised(Struct, frozen=True):
    """Someone who has taken advice in this game, and may have left since."""

    id: Count
    name: str
    times: Count


class TableState(Struct, frozen=True, omit_defaults=True):
    id: TableId
    name: str
    stage: Stage
    game: Count  # Counts the games at this table from 1; 0 before the first.
    seats: tuple[Seat, ...]
    house: frozenset[HouseRule]
    pace: Pace
    may: frozenset[Permission]
    teams: Teams
    me: Count | None = None  # A spectator has no seat.
    my_id: Count = 0
    is_owner: bool = False
    spectators: tuple[str, ...] = ()
    knocks: tuple[Knock, ...] = ()  # Only those who may answer are told.
    stand_in_for: tuple[Count, ...] = ()  # The others' seats for which I may call a stand-in.
    clock: Clock = 0
    queue: tuple[str, ...] = ()  # Spectators who wait for a seat, the next first.
    watching_as: str = ""  # My name among the spectators.
    undo_request: UndoRequest | None = None
    owner_idle: bool = False
    hints: bool = True
    advised: tuple[Advised, ...] = ()
    first_to: FirstTo = 0

    @property
    def rules(self) -> Rules:
        return _rules(len(self.seats), self.house, self.teams)

    @property
    def champions(self) -> tuple[int, ...]:
        """The seats that have won the match. Wins are a person's, so a partner may be missing."""
        return tuple(n for n, seat in enumerate(self.seats) if 0 < self.first_to <= seat.wins)

    @property
    def my_name(self) -> str:
        return self.watching_as if self.me is None else self.seats[self.me].name

    @property
    def owner_name(self) -> str | None:
        """None while the owner has no seat."""
        return next((seat.name for seat in self.seats if seat.owner), None)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(seat.letter for seat in self.seats)
