"""Stands in for the client of a table, so that an exercise is played with the game's own means."""

from collections.abc import Callable

from dog_engine.actions import Action
from dog_net.client.events import ClientEvent
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.learning.practice.attempt import Attempt

_NO_TABLE_ID = "0" * 16


class ExerciseClient:
    """There is no host to ask, and so no request is granted and no event arrives."""

    key = seconds_left = None
    in_flight = False
    unanswered = ()

    def __init__(self, attempt: Attempt, on_action: Callable[[Action], object]) -> None:
        self._attempt, self._on_action = attempt, on_action

    @property
    def table(self) -> TableState:
        seating, rules = self._attempt.exercise.seating, self._attempt.view.rules
        seats = tuple(
            Seat(SeatKind.BOT if seat in seating.bots else SeatKind.PERSON, name, letter)
            for seat, (name, letter) in enumerate(zip(seating.names, seating.letters, strict=True))
        )
        return TableState(
            id=_NO_TABLE_ID,
            name="",
            stage=Stage.PLAYING,
            game=1,
            seats=seats,
            house=rules.house,
            pace=0,
            may=frozenset(() if self._attempt.verdict else {Permission.ACT}),
            me=self._attempt.view.seat,
            teams=rules.teams,
        )

    def act(self, action: Action, decision: int | None = None) -> None:
        self._on_action(action)

    def send(self, request: Request) -> None:
        pass

    async def close(self) -> None:
        pass

    async def __anext__(self) -> ClientEvent:
        raise StopAsyncIteration
