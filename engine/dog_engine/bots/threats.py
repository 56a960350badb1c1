"""Which marbles threaten or block each other, sorted into the rows and columns of a table.

Everything is seen from one seat, whose pair is "us". What rivals do to each other is left out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from dog_engine.board import (
    FRESH,
    Board,
    at_home,
    bit,
    colour_moved,
    field_of,
    finished,
    lane,
    places,
    places_in,
    start_field,
)
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules

ME, PARTNER, RIVAL = range(3)
MANY_CARDS = 3  # More than this makes no difference that can be measured.


@distinct
class Reach(NamedTuple):
    """The fields on which one colour could catch with a single card, a bit for each."""

    near: int  # A 7 gets there too.
    far: int
    door: int  # Its start, if a marble could come out.


def role(rules: Rules, board: Board, seat: int, colour: int) -> int:
    if colour == colour_moved(rules, board, seat):
        return ME
    return PARTNER if colour in rules.pair(seat) else RIVAL


def cards_behind(rules: Rules, board: Board, cards: Sequence[int], colour: int) -> int:
    """How many cards can still move this colour in the round (rule 16)."""
    partner = rules.partner(colour)
    return min(cards[colour] + finished(board, partner) * cards[partner], MANY_CARDS)


def threats(
    rules: Rules, board: Board, seat: int, cards: Sequence[int]
) -> Iterator[tuple[int, int, int, Board]]:
    """Row, column, victim and the board without it, for each marble within a catcher's reach."""
    lanes = [lane(board, colour) for colour in range(rules.seats)]
    us = rules.pair(seat)
    them = [colour for colour in range(rules.seats) if colour not in us]
    for catcher, marbles in enumerate(lanes):
        reach = _reach(rules.fields, catcher, marbles)
        anywhere = reach.near | reach.far | reach.door
        for victim in them if catcher in us else us:
            if not anywhere & lanes[victim]:
                continue
            ours = role(rules, board, seat, catcher if catcher in us else victim)
            row = 2 * (catcher in us) + ours
            column = len(reach) * cards_behind(rules, board, cards, catcher)
            for kind, fields in enumerate(reach):
                for place in places_in(fields & lanes[victim]):
                    yield row, column + kind, victim, board ^ bit(victim, place)


def blockades(
    rules: Rules, board: Board, seat: int, cards: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Row and column for each marble that stands up to 12 fields behind a fresh one."""
    for blocker in range(rules.seats):
        if not board & bit(blocker, FRESH):
            continue
        for colour in range(rules.seats):
            for field in places_in(lane(board, colour) & _queue(rules.fields, blocker)):
                close = (start_field(blocker) - field) % rules.fields <= 6
                roles = 3 * role(rules, board, seat, blocker) + role(rules, board, seat, colour)
                yield roles, 2 * cards_behind(rules, board, cards, colour) + close


@lru_cache
def _queue(fields: int, blocker: int) -> int:
    return _ahead(fields, start_field(blocker), range(-12, 0))


@lru_cache(1024)
def _reach(fields: int, colour: int, marbles: int) -> Reach:
    board, near, far = marbles * bit(colour, 0), 0, 0
    for place in places(board, colour):
        if (field := field_of(colour, place)) is not None:
            near |= _ahead(fields, field, range(1, 8))
            far |= _ahead(fields, field, range(8, 14)) | 1 << (field - 4) % fields
    may_start = at_home(board, colour) and not board & bit(colour, FRESH)
    return Reach(near, far & ~near, 1 << start_field(colour) if may_start else 0)


@lru_cache(1024)
def _ahead(fields: int, field: int, distances: range) -> int:
    return sum(1 << (field + distance) % fields for distance in distances)
