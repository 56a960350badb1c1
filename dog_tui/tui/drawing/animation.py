"""Turns moves into the frames that show them: hops, swaps, catches and homecomings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dog_engine.board import HOME
from dog_engine.dogs import Pack, Trip, after_trip, before_trip, trip_path
from dog_engine.events import Played
from dog_engine.variant import Rules
from dog_tui.tui.drawing.board import BoardFrame, Burst, Flight
from dog_tui.tui.drawing.empty_board import Hole

_HOP_SECONDS, _RUN_SECONDS = 0.07, 0.45  # A long run takes quicker hops.
_FLIGHT_SECONDS, _BURST_SECONDS = 0.05, 0.11
_FLIGHT_SHARES = (0.2, 0.4, 0.6, 0.8)


class TimedFrame(NamedTuple):
    frame: BoardFrame
    seconds: float


def frames_of(rules: Rules, pack_after: Pack, moves: Sequence[Played]) -> Iterator[TimedFrame]:
    pack = pack_after
    for trip in reversed([trip for move in moves for trip in move.trips]):
        pack = before_trip(pack, trip)
    for move in moves:
        if move.is_swap:
            yield from _flying(pack, move, [_flight(trip) for trip in move.trips])
            pack = after_trip(after_trip(pack, move.trips[0]), move.trips[-1])
            continue
        for trip in move.trips:
            yield from _travelling(rules, pack, move, trip)
            pack = after_trip(pack, trip)
            yield from _arriving(pack, move, trip)


def _travelling(rules: Rules, pack: Pack, move: Played, trip: Trip) -> Iterator[TimedFrame]:
    if trip.origin == HOME:
        yield from _flying(pack, move, [_flight(trip)])
        return
    seconds = min(_HOP_SECONDS, _RUN_SECONDS / max(1, abs(trip.steps)))
    for place in trip_path(rules, trip):
        hopping = trip.dog, Hole.under(trip.dog.seat, place)
        yield TimedFrame(BoardFrame(pack, last_card=move, hopping=hopping), seconds)


def _arriving(pack: Pack, move: Played, trip: Trip) -> Iterator[TimedFrame]:
    for dog, place in trip.caught:
        hole = Hole.under(dog.seat, place)
        yield from _bursting(pack, move, hole, "catch")
        yield from _flying(pack, move, [Flight(dog, hole, None, 0)])
    if trip.enters_barn:
        yield from _bursting(pack, move, Hole.under(trip.dog.seat, trip.target), "homecoming")


def _flight(trip: Trip) -> Flight:
    origin = None if trip.origin == HOME else Hole.under(trip.dog.seat, trip.origin)
    return Flight(trip.dog, origin, Hole.under(trip.dog.seat, trip.target), 0)


def _flying(pack: Pack, move: Played, flights: list[Flight]) -> Iterator[TimedFrame]:
    for share in _FLIGHT_SHARES:
        moved = tuple(flight._replace(share=share) for flight in flights)
        yield TimedFrame(BoardFrame(pack, last_card=move, flights=moved), _FLIGHT_SECONDS)


def _bursting(pack: Pack, move: Played, hole: Hole, colour: str) -> Iterator[TimedFrame]:
    for radius in (1, 2):
        burst = Burst(hole, radius, colour)
        yield TimedFrame(BoardFrame(pack, last_card=move, burst=burst), _BURST_SECONDS)
