"""A card that was played, with the position that it was played in."""

from typing import NamedTuple

from dog_engine.dogs import Catch, Pack, Trip, after_trip
from dog_engine.events import Played
from dog_engine.variant import Rules
from dog_tui.story.places import Motion, motion_of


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
        return self.played.is_swap

    @property
    def is_news(self) -> bool:
        return bool(self.catches or self.arrivals or self.is_swap)

    def motion(self, trip: Trip) -> Motion:
        return motion_of(self.rules, trip)
