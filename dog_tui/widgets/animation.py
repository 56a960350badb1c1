"""Shows moves step by step. Nothing ever waits for it: it can be cut short at any time."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from dog_engine.board import HOME
from dog_engine.dogs import Pack, after_trip, before_trip, trip_path, with_dog_on
from dog_engine.events import Played
from dog_engine.variant import Rules
from dog_tui.widgets.board import Scene

_STEP_SECONDS, _MOVE_SECONDS, _CATCH_SECONDS = 0.06, 0.4, 0.25


class Frame(NamedTuple):
    scene: Scene
    seconds: float


def frames(rules: Rules, pack_after: Pack, moves: Iterable[Played]) -> Iterator[Frame]:
    trips = [trip for move in moves for trip in move.trips]
    pack = pack_after
    for trip in reversed(trips):
        pack = before_trip(pack, trip)
    steps = sum(abs(trip.steps) for trip in trips)
    seconds = min(_STEP_SECONDS, _MOVE_SECONDS / max(1, steps))
    for trip in trips:
        if trip.steps:
            for place in trip_path(rules, trip)[:-1]:
                yield Frame(Scene(with_dog_on(pack, trip.dog, place), runner=trip.dog), seconds)
        if trip.caught or (not trip.steps and trip.origin != HOME and trip is not trips[-1]):
            yield Frame(Scene(pack, preview=(trip,)), _CATCH_SECONDS)
        pack = after_trip(pack, trip)


class Animation:
    def __init__(self, repaint: Callable[[], None]) -> None:
        self.scene: Scene | None = None  # None while at rest.
        self._repaint = repaint
        self._timer: asyncio.TimerHandle | None = None

    def play(self, film: Iterator[Frame]) -> None:
        self.stop()
        if frame := next(film, None):
            self.scene = frame.scene
            self._timer = asyncio.get_running_loop().call_later(frame.seconds, self.play, film)
        self._repaint()

    def stop(self) -> None:
        self.scene = None
        if self._timer:
            self._timer.cancel()
