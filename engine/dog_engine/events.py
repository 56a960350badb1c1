"""What happened, as facts. Each client finds its own words for them."""

from collections.abc import Iterable
from dataclasses import dataclass

from dog_engine.cards import Card, Cards
from dog_engine.dogs import Trip


@dataclass(frozen=True, slots=True)
class Shuffled:
    """The discards went under the stock."""


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int
    leader: int
    hand_size: int


@dataclass(frozen=True, slots=True)
class Dealt:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class GiftChosen:
    seat: int


@dataclass(frozen=True, slots=True)
class Exchanged:
    seat: int
    gave: Card
    got: Card


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card
    rank: Card  # What a joker stood for; otherwise the card again.
    trips: tuple[Trip, ...]  # Empty for an idle Jack.

    @property
    def cards(self) -> Cards:
        """What went on the discards, as in `Folded`."""
        return (self.card,)

    @property
    def is_swap(self) -> bool:
        return bool(self.trips) and self.trips[0].is_swap


@dataclass(frozen=True, slots=True)
class Folded:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Finished:
    """This colour's fourth marble is in the barn."""

    seat: int


@dataclass(frozen=True, slots=True)
class Won:
    seats: tuple[int, ...]


Event = Shuffled | RoundBegan | Dealt | GiftChosen | Exchanged | Played | Folded | Finished | Won


def seen_by(seat: int | None, events: Iterable[Event]) -> tuple[Event, ...]:
    """The events that a seat, or a spectator, may know of."""
    return tuple(
        event for event in events if not isinstance(event, Dealt | Exchanged) or event.seat == seat
    )
