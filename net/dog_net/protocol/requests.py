"""What someone at a table can ask of it. `TableState.may` says which of these are open to me."""

from typing import Annotated, Self

from msgspec import Meta, Struct

from dog_engine.bots import Level
from dog_engine.variant import TABLE_SIZES, HouseRule, Rules, Teams
from dog_net.protocol.codes import Permission, Reaction, Reseat
from dog_net.protocol.table_state import Clock, Count, FirstTo, Pace


class _Request(Struct, frozen=True, omit_defaults=True):
    @property
    def permission(self) -> Permission:
        return Permission(str(self.__struct_config__.tag))


class Act(_Request, frozen=True, tag="act"):
    """Give, play or fold. `Client.act` fills this in."""

    game: Count
    decision: Count
    action: str


class Sit(_Request, frozen=True, tag="sit"):
    """Move to an empty seat, or change places with whoever has the seat."""

    seat: Count


class SwapSeats(_Request, frozen=True, tag="swap-seats"):
    first: Count
    second: Count


class DrawTeams(_Request, frozen=True, tag="draw-teams"):
    """Seat everyone by lot."""


class TakeSeat(_Request, frozen=True, tag="take-seat"):
    """Play: at once in a lobby with an empty or a bot's seat, and otherwise when one is free."""

    seat: Count | None = None


class StandUp(_Request, frozen=True, tag="stand-up"):
    """Only watch: at once in the lobby, and otherwise from the next game on."""


class Rename(_Request, frozen=True, tag="rename"):
    name: str
    table_name: str | None = None  # Counts only from the host's own seat.


class AddBot(_Request, frozen=True, tag="add-bot"):
    seat: Count | None = None  # By default the last empty one.
    level: Level | None = None  # By default the table's.


class RemoveBot(_Request, frozen=True, tag="remove-bot"):
    seat: Count


class SetLevel(_Request, frozen=True, tag="set-level"):
    seat: Count
    level: Level


class SetRules(_Request, frozen=True, tag="set-rules"):
    seats: Annotated[int, Meta(ge=min(TABLE_SIZES), le=max(TABLE_SIZES))]
    house: frozenset[HouseRule]
    teams: Teams | None = None  # By default the usual kind for that many seats.

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(rules.seats, rules.house, rules.teams)

    @property
    def rules(self) -> Rules | None:
        """None where the teams do not fit the seats."""
        try:
            return Rules(self.seats, self.house, self.teams)
        except ValueError:
            return None


class SetClock(_Request, frozen=True, tag="set-clock"):
    seconds: Clock


class SetPace(_Request, frozen=True, tag="set-pace"):
    seconds: Pace


class SetHints(_Request, frozen=True, tag="set-hints"):
    on: bool


class SetMatch(_Request, frozen=True, tag="set-match"):
    first_to: FirstTo


class Hurry(_Request, frozen=True, tag="hurry"):
    """The bots play without their pause until the game next waits for me."""


class Begin(_Request, frozen=True, tag="begin"):
    """Start the game, with bots on the empty seats."""


class Rematch(_Request, frozen=True, tag="rematch"):
    lobby: bool = False  # Go back to the lobby first, to change seats or rules.
    seating: Reseat = Reseat.KEEP


class Say(_Request, frozen=True, tag="say"):
    text: str


class React(_Request, frozen=True, tag="react"):
    reaction: Reaction


class TakeAdvice(_Request, frozen=True, tag="take-advice"):
    """My own program advises me, and the people whom I play against are to know."""


class Nudge(_Request, frozen=True, tag="nudge"):
    seat: Count | None = None  # By default everyone whom the game waits for.


class Undo(_Request, frozen=True, tag="undo"):
    """Go back to my previous decision. Where other people play, they are asked first."""


class AnswerUndo(_Request, frozen=True, tag="answer-undo"):
    agree: bool


class HandOver(_Request, frozen=True, tag="hand-over"):
    """Let a bot stand in for me, or for one of `TableState.stand_in_for`."""

    seat: Count


class WaitFor(_Request, frozen=True, tag="wait-for"):
    """Let no bot stand in for someone who is away."""

    seat: Count


class TakeBack(_Request, frozen=True, tag="take-back"):
    """Play my seat myself again."""


class Admit(_Request, frozen=True, tag="admit"):
    knock: Count
    seat: Count | None = None  # By default the seat that the knock names.
    in_use: bool = False  # I know that a connected person has it.


class Deny(_Request, frozen=True, tag="deny"):
    knock: Count


class Remove(_Request, frozen=True, tag="remove"):
    """Send a player or a spectator away. No two at a table have one name."""

    name: str


class HandOn(_Request, frozen=True, tag="hand-on"):
    """Ask the guests who could host the table whether one of them will."""


class AnswerHandOn(_Request, frozen=True, tag="answer-hand-on"):
    agree: bool


class Leave(_Request, frozen=True, tag="leave"):
    """`Client.close` sends this. During a game a bot stands in, and the seat is kept."""


Request = (
    Act
    | Sit
    | AddBot
    | RemoveBot
    | SetLevel
    | SetRules
    | SetPace
    | Hurry
    | Begin
    | Rematch
    | Say
    | Nudge
    | Undo
    | HandOver
    | WaitFor
    | TakeBack
    | Admit
    | Deny
    | Remove
    | Leave
    | SwapSeats
    | DrawTeams
    | TakeSeat
    | StandUp
    | Rename
    | AnswerUndo
    | SetClock
    | HandOn
    | AnswerHandOn
    | React
    | SetHints
    | TakeAdvice
    | SetMatch
)
