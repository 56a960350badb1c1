"""What a session needs of the client behind a seat."""

from collections.abc import Sequence
from typing import Protocol

from dog_engine.actions import Action
from dog_net.client.events import ClientEvent
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import TableState


class SeatClient(Protocol):
    """A `Client`, except in an exercise, which has no host."""

    @property
    def table(self) -> TableState: ...

    @property
    def key(self) -> str | None: ...

    @property
    def seconds_left(self) -> float | None: ...

    @property
    def in_flight(self) -> bool: ...

    @property
    def unanswered(self) -> Sequence[Request]: ...

    def act(self, action: Action, decision: int | None = None) -> None: ...

    def send(self, request: Request) -> None: ...

    async def close(self) -> None: ...

    async def __anext__(self) -> ClientEvent: ...
