"""A card that was played, with the position that it was played in."""

from enum import StrEnum
from typing import NamedTuple

from dog_engine.board import FRESH, HOME, in_barn, steps_to_start
from dog_engine.cards import JACK
from dog_engine.dogs import Catch, Pack, Trip, after_trip
from dog_engine.events import Played
from dog_engine.variant import Rules


class Motion(StrEnum):
    """What one dog did, in any move but a swap."""

    START = "start"
    RUN = "run"
    BACK = "back"
    LAP = "lap"  # Past its own barn door.
    BARN = "barn"
    DEEPER = "deeper"


class PlayedCard(NamedTuple):
    rules: Rules
    round: int
    played: Played
    before: Pack

    @property
    def after(self) -> Pack:
        pack = self.before
        for trip in self.played.trips:
            pack = after_trip(pack, trip)
        return pack

    @property
    def catches(self) -> list[Catch]:
        return [catch for trip in self.played.trips for catch in trip.caught]

    @property
    def arrivals(self) -> list[Trip]:
        return [trip for trip in self.played.trips if self.motion(trip) is Motion.BARN]

    @property
    def is_swap(self) -> bool:
        return self.played.rank is JACK and bool(self.played.trips)

    @property
    def is_news(self) -> bool:
        return bool(self.catches or self.arrivals or self.is_swap)

    def motion(self, trip: Trip) -> Motion:
        if trip.origin == HOME:
            return Motion.START
        if in_barn(trip.target):
            return Motion.DEEPER if in_barn(trip.origin) else Motion.BARN
        if trip.steps < 0:
            return Motion.BACK
        to_gate = steps_to_start(self.rules, trip.dog.seat, trip.origin)
        return Motion.LAP if trip.origin != FRESH and trip.steps > to_gate else Motion.RUN
