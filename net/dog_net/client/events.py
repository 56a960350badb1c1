"""What a `Client` tells its user, in the order in which it happened."""

from dataclasses import dataclass
from enum import StrEnum

from dog_engine.events import Event
from dog_engine.illegal_move import Reason
from dog_engine.view import SeatView
from dog_net.protocol.codes import Cause, Denial
from dog_net.protocol.messages import Chat, Notice
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame

__all__ = [
    "Chat",
    "ClientEvent",
    "Link",
    "LinkState",
    "MissedGame",
    "Notice",
    "RequestRefused",
    "Update",
]


@dataclass(frozen=True, slots=True)
class Update:
    """The table and the game as they are now. A new `table.game` means a new game."""

    table: TableState
    view: SeatView | None  # None in the lobby.
    events: tuple[Event, ...] = ()
    # After joining, rejoining or an undo, `events` is the whole game so far as my seat saw it,
    # of which the last `missed` are new to me.
    catch_up: bool = False
    missed: int = 0
    finished: FinishedGame | None = None  # In every update once the game is over.
    seconds_left: float | None = None  # On the turn clock when this was sent.


@dataclass(frozen=True, slots=True)
class MissedGame:
    """A game that ended while I was away, and that the table no longer shows."""

    finished: FinishedGame


@dataclass(frozen=True, slots=True)
class RequestRefused:
    request: Request
    reason: Reason | Denial


class LinkState(StrEnum):
    CONNECTED = "connected"
    RETRYING = "retrying"  # The cause says what I am waiting for.
    CLOSED = "closed"  # For good. It is the last event.


@dataclass(frozen=True, slots=True)
class Link:
    state: LinkState
    cause: Cause | None = None


ClientEvent = Update | MissedGame | RequestRefused | Chat | Notice | Link
