"""Every start and run (rules 9 to 14), each worked out once as three bit masks.

A route is open unless `board & barred_by`, and taking it gives `board & spares | lands`. Both
the move generator and the referee go by these routes, so they cannot disagree.
"""

from functools import cache
from typing import NamedTuple

from dog_engine.actions import Move, Run, Start, Swap
from dog_engine.board import (
    ANYONE_ON,
    BARN,
    FRESH,
    LANE_START,
    MARBLES,
    Board,
    Place,
    bit,
    in_barn,
    start_field,
)
from dog_engine.tuple_equality import distinct
from dog_engine.variant import FIELDS_PER_SEAT


@distinct
class Route(NamedTuple):
    barred_by: int  # The marbles that would be in its way.
    spares: int  # Every marble but the one that moves and those that it catches.
    lands: int  # The marble where it ends.
    move: Move


@cache
def path(fields: int, run: Run) -> tuple[Place, ...]:
    """The places that a run steps on, or none if the board has no such way."""
    seat, place, steps, barn = run
    if in_barn(place):
        depth = BARN.index(place) + 1
        fits = barn and steps > 0 and depth + steps <= MARBLES
        return BARN[depth : depth + steps] if fits else ()
    field = start_field(seat) if place == FRESH else place
    direction = 1 if steps > 0 else -1
    track = tuple((field + direction * step) % fields for step in range(1, abs(steps) + 1))
    if not barn:
        return track
    to_start = (start_field(seat) - field) % fields
    if place == FRESH or not 1 <= steps - to_start <= MARBLES:
        return ()
    return track[:to_start] + BARN[: steps - to_start]


@cache
def run_route(fields: int, run: Run, sweeping: bool) -> Route | None:
    """A sweeping run, as with a 7, catches on every step and not only on its last."""
    way = path(fields, run)
    if not way:
        return None
    barred_by, cleared = 0, bit(run.seat, run.place)
    for place in way:
        if in_barn(place):
            barred_by |= bit(run.seat, place)
            continue
        if place % FIELDS_PER_SEAT == 0:
            barred_by |= bit(place // FIELDS_PER_SEAT, FRESH)
        if sweeping or place == way[-1]:
            cleared |= ANYONE_ON[place]
    return Route(barred_by, ~cleared, bit(run.seat, way[-1]), (run,))


@cache
def run_routes(
    fields: int, seat: int, place: Place, lengths: tuple[int, ...], sweeping: bool = False
) -> tuple[Route, ...]:
    """Every route of these lengths for one marble. The barn comes before another lap."""
    runs = (Run(seat, place, steps, barn) for steps in lengths for barn in (True, False))
    return tuple(route for run in runs if (route := run_route(fields, run, sweeping)))


@cache
def start_route(seat: int) -> Route:
    fresh = bit(seat, FRESH)
    return Route(fresh, ~ANYONE_ON[start_field(seat)], fresh, (Start(seat),))


def swapped(board: Board, swap: Swap) -> Board:
    seat, place, other_seat, other_place = swap
    both_fields = 1 << place | 1 << other_place
    return board ^ both_fields << LANE_START[seat] ^ both_fields << LANE_START[other_seat]
