"""What someone at a table can ask of it. `TableState.may` says which of these are open to me."""

from typing import Literal

from msgspec import Struct

from dog_engine.bots import Level
from dog_engine.variant import HouseRule
from dog_net.protocol.codes import Permission
from dog_net.protocol.table_state import Count, Pace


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
    """Move to an empty seat, or change places with a bot."""

    seat: Count


class AddBot(_Request, frozen=True, tag="add-bot"):
    seat: Count | None = None  # By default the last empty one.
    level: Level | None = None  # By default the table's.


class RemoveBot(_Request, frozen=True, tag="remove-bot"):
    seat: Count


class SetLevel(_Request, frozen=True, tag="set-level"):
    seat: Count
    level: Level


class SetRules(_Request, frozen=True, tag="set-rules"):
    seats: Literal[4, 6]
    house: frozenset[HouseRule]


class SetPace(_Request, frozen=True, tag="set-pace"):
    seconds: Pace


class Begin(_Request, frozen=True, tag="begin"):
    """Start the game, with bots on the empty seats."""


class Rematch(_Request, frozen=True, tag="rematch"):
    lobby: bool = False  # Go back to the lobby first, to change seats or rules.


class Say(_Request, frozen=True, tag="say"):
    text: str


class Nudge(_Request, frozen=True, tag="nudge"):
    seat: Count | None = None  # By default everyone whom the game waits for.


class Undo(_Request, frozen=True, tag="undo"):
    """Go back to my previous decision."""


class HandOver(_Request, frozen=True, tag="hand-over"):
    """Let a bot stand in for someone who is away or idle."""

    seat: Count


class WaitFor(_Request, frozen=True, tag="wait-for"):
    """Let no bot stand in for someone who is away."""

    seat: Count


class TakeBack(_Request, frozen=True, tag="take-back"):
    """Play my seat myself again."""


class Admit(_Request, frozen=True, tag="admit"):
    knock: Count
    seat: Count | None = None  # By default the seat that the knock names.


class Deny(_Request, frozen=True, tag="deny"):
    knock: Count


class Remove(_Request, frozen=True, tag="remove"):
    """Send a player or a spectator away. No two at a table have one name."""

    name: str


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
)
