"""What a move does, as plain facts that anyone can count on the board. Options are ordered by them.

No bot is asked, since its order would be a hint.
"""

from collections.abc import Sequence
from enum import IntEnum, auto

from dog_engine.board import HOME, in_barn, steps_to_start
from dog_engine.dogs import Trip
from dog_engine.variant import Rules


class Effect(IntEnum):
    """The most notable thing about a move, in the order that moves are offered."""

    CATCH = auto()
    BARN = auto()
    START = auto()
    SWAP = auto()
    RUN = auto()
    OWN_CATCH = auto()


def effect_of(rules: Rules, seat: int, trips: Sequence[Trip]) -> Effect:
    team = rules.team(seat)
    if caught := [catch.dog.seat in team for trip in trips for catch in trip.caught]:
        return Effect.OWN_CATCH if any(caught) else Effect.CATCH
    if any(trip.enters_barn for trip in trips):
        return Effect.BARN
    if trips[0].origin == HOME:
        return Effect.START
    return Effect.RUN if trips[0].steps else Effect.SWAP


def steps_gained(rules: Rules, trip: Trip) -> int:
    """Towards the dog's barn. Running past the barn loses nearly a lap."""
    if trip.origin == HOME or in_barn(trip.target):
        return trip.steps
    before, after = (steps_to_start(rules, trip.dog.seat, at) for at in (trip.origin, trip.target))
    return before - after


def net_gain(rules: Rules, seat: int, trips: Sequence[Trip]) -> int:
    """The steps that the seat's team gains, and that its opponents lose."""
    team = rules.team(seat)
    return sum(steps_gained(rules, trip) * (1 if trip.dog.seat in team else -1) for trip in trips)


def place_in_order(rules: Rules, seat: int, trips: Sequence[Trip]) -> tuple[int, ...]:
    """By effect, then by how far the caught dogs had come, and then by the steps gained."""
    team = rules.team(seat)
    undone = sum(
        (rules.fields - steps_to_start(rules, dog.seat, place)) * (-1 if dog.seat in team else 1)
        for trip in trips
        for dog, place in trip.caught
    )
    effect = effect_of(rules, seat, trips)
    depth = trips[0].target if effect is Effect.BARN else 0
    return effect, -undone, -depth, -net_gain(rules, seat, trips)
