"""Rule 14: sharing seven steps among marbles.

Marbles cannot pass each other during a 7, so whatever single steps in any order can do, one run
for each marble can do too, taken from the front marble to the last.
"""

from collections.abc import Iterator
from functools import cache

from dog_engine.actions import Move
from dog_engine.board import (
    FRESH,
    Board,
    Place,
    at_home,
    bit,
    colour_moved,
    finished,
    has_won,
    places,
    start_field,
)
from dog_engine.routes import Route, run_routes
from dog_engine.variant import HouseRule, Rules

SEVEN_STEPS = 7


def colours_shared(rules: Rules, board: Board, seat: int) -> tuple[int, ...]:
    """Whose marbles the next step of a seat's 7 may move."""
    if HouseRule.CANADIAN_SEVEN in rules.house:
        return rules.team_from(seat)
    return (colour_moved(rules, board, seat),)


def sevens(rules: Rules, board: Board, seat: int, steps: int = SEVEN_STEPS) -> dict[Board, Move]:
    """Every distinct result of a 7, with one way to get there."""
    colours = colours_shared(rules, board, seat)
    marbles = _front_first(rules.fields, board, colours)
    results: dict[Board, Move] = {}
    unfinished: list[tuple[Board, int, Move]] = [(board, steps, ())]
    # Rule 16: with no marble at home, a colour may finish and hand the rest on to the next.
    may_hand_on = len(colours) == 1 and not at_home(board, colours[0])
    for colour, place in marbles:
        sweeps = _sweeps(rules.fields, colour, place)
        takes_rest = (colour, place) == marbles[-1] and not may_hand_on
        for before, left, parts in unfinished.copy():
            for barred_by, spares, lands, move in sweeps[left]:
                if not before & barred_by:
                    results[before & spares | lands] = parts + move
            if takes_rest:
                continue
            for length in range(1, left):
                for barred_by, spares, lands, move in sweeps[length]:
                    if not before & barred_by:
                        unfinished.append((before & spares | lands, left - length, parts + move))
    if may_hand_on:
        for before, left, parts in unfinished:
            if finished(before, colours[0]) and not has_won(rules, before, seat):
                for after, rest in sevens(rules, before, seat, left).items():
                    results[after] = parts + rest
    return results


def next_parts(
    rules: Rules, board: Board, seat: int, left: int, moved: int = 0, may_win: bool = True
) -> Iterator[tuple[Route, int]]:
    """The runs that can come next in a 7 and still let it be completed, with their lengths.

    `moved` has the bits of the marbles that have had their run.
    """
    for colour in colours_shared(rules, board, seat):
        for place in places(board, colour):
            if moved & bit(colour, place):
                continue
            sweeps = _sweeps(rules.fields, colour, place)
            for length in range(left, 0, -1):
                for route in sweeps[length]:
                    if board & route.barred_by:
                        continue
                    after = board & route.spares | route.lands
                    if can_share(rules, after, seat, left - length, moved | route.lands, may_win):
                        yield route, length


def can_share(
    rules: Rules, board: Board, seat: int, left: int, moved: int = 0, may_win: bool = True
) -> bool:
    """Whether the steps left can all be used. Stops at the first way found."""
    if left == 0:
        return may_win or not has_won(rules, board, seat)
    return any(next_parts(rules, board, seat, left, moved, may_win))


@cache
def _sweeps(fields: int, seat: int, place: Place) -> tuple[tuple[Route, ...], ...]:
    """One marble's routes, indexed by their length."""
    return tuple(run_routes(fields, seat, place, (n,), True) for n in range(SEVEN_STEPS + 1))


def _front_first(fields: int, board: Board, colours: tuple[int, ...]) -> list[tuple[int, Place]]:
    """The marbles in such an order that none can run into one that comes later."""
    inside, outside = [], []
    for colour in colours:
        for place in places(board, colour):
            if place > FRESH:
                inside.append((colour, place))
            else:
                outside.append((start_field(colour) if place == FRESH else place, colour, place))
    outside.sort(reverse=True)
    # The track is a ring, so begin with a marble that has more than a 7's reach free ahead.
    front = 0
    for front in range(len(outside)):
        if (outside[front - 1][0] - outside[front][0]) % fields > SEVEN_STEPS:
            break
    return inside + [(colour, place) for _, colour, place in outside[front:] + outside[:front]]
