"""What a `Client` tells its user, in the order in which it happened."""

import asyncio
from collections import deque
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dog_engine.events import Event
from dog_engine.illegal_move import Reason
from dog_engine.view import SeatView
from dog_net.protocol.codes import Cause, Denial
from dog_net.protocol.messages import Chat, Notice, Venue
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame

__all__ = [
    "Chat",
    "ClientEvent",
    "EventQueue",
    "Link",
    "LinkState",
    "MissedGame",
    "Notice",
    "OtherTable",
    "Received",
    "Relation",
    "RequestRefused",
    "Update",
]

_CAPACITY = 16_000  # Client events and the game events in them: several games' worth.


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


class Relation(StrEnum):
    """What another table is to mine."""

    HEIR = "heir"  # Mine was handed on to it while I was away.
    COPY = "copy"  # Somebody has taken mine over.
    ORIGINAL = "original"  # Mine was made from it.
    COUSIN = "cousin"  # Both go back to a third.


@dataclass(frozen=True, slots=True)
class OtherTable:
    """A table that is running now, and at which I could sit instead."""

    venue: Venue
    relation: Relation
    redealt: bool = False
    # Of a copy: how many of the turns that I have seen it lacks. None if it is of another game.
    missing: int | None = 0


ClientEvent = Update | MissedGame | RequestRefused | Chat | Notice | Link | OtherTable


class Received(NamedTuple):
    event: ClientEvent
    answered: tuple[Request, ...] = ()  # Those of my requests that it settles.


class EventQueue:
    """The events that the user has yet to take. It is bounded: the client then stops reading."""

    def __init__(self) -> None:
        self.pending_answers = 0  # Requests whose answer the user has not seen.
        self._items: deque[Received] = deque()
        self._load = 0
        self._ended = False
        self._changed = asyncio.Event()

    def put(self, received: Received, *, last: bool = False) -> None:
        self._items.append(received)
        self._load += _weight(received.event)
        self._ended |= last
        self._changed.set()

    async def take(self) -> ClientEvent | None:
        """None after the last."""
        while not self._items:
            if self._ended:
                return None
            await self._change()
        event, answered = self._items.popleft()
        self._load -= _weight(event)
        self.pending_answers -= len(answered)
        self._changed.set()
        return event

    async def wait_for_space(self) -> None:
        while self._load >= _CAPACITY:
            await self._change()

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()


def _weight(event: ClientEvent) -> int:
    return 1 + len(event.events) if isinstance(event, Update) else 1
