"""Which marbles threaten or block each other, sorted into the rows and columns of a table.

Everything is seen from one seat, whose team is "us". What rivals do to each other is left out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from dog_engine.board import (
    FRESH,
    LANE_START,
    Board,
    at_home,
    bit,
    colour_moved,
    field_of,
    lane,
    places,
    places_in,
    start_field,
)
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules

ME, MATE, RIVAL = range(3)
MANY_CARDS = 3  # More than this makes no difference that can be measured.


@distinct
class Reach(NamedTuple):
    """The fields on which one colour could catch with a single card, a bit for each."""

    near: int  # A 7 gets there too.
    far: int
    start: int  # Its start, if a marble could come out.


def role(rules: Rules, board: Board, seat: int, colour: int) -> int:
    """What a colour is to a seat: the one that it moves, a team-mate's or a rival's."""
    if colour == colour_moved(rules, board, seat):
        return ME
    return MATE if colour in rules.team(seat) else RIVAL


def cards_moving(rules: Rules, board: Board, cards: Sequence[int], colour: int) -> int:
    """How many cards can still move this colour in the round (rule 16)."""
    count = cards[colour]
    for mate in rules.team_from(colour)[1:]:
        if colour_moved(rules, board, mate) == colour:
            count += cards[mate]
    return min(count, MANY_CARDS)


def threats(
    rules: Rules, board: Board, seat: int, cards: Sequence[int]
) -> Iterator[tuple[int, int, int, Board]]:
    """Row, column, victim and the board without it, for each marble within a catcher's reach."""
    lanes = [lane(board, colour) for colour in range(rules.seats)]
    us = rules.team(seat)
    them = [colour for colour in range(rules.seats) if colour not in us]
    for catcher, marbles in enumerate(lanes):
        reach = _reach(rules.fields, catcher, marbles)
        anywhere = reach.near | reach.far | reach.start
        for victim in them if catcher in us else us:
            if not anywhere & lanes[victim]:
                continue
            ours = role(rules, board, seat, catcher if catcher in us else victim)
            row = 2 * (catcher in us) + ours
            column = len(reach) * cards_moving(rules, board, cards, catcher)
            for kind, fields in enumerate(reach):
                for place in places_in(fields & lanes[victim]):
                    yield row, column + kind, victim, board ^ bit(victim, place)


def blockades(
    rules: Rules, board: Board, seat: int, cards: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """Row, column and colour for each marble that stands up to 12 fields behind a fresh one."""
    for blocker in range(rules.seats):
        if not board & bit(blocker, FRESH):
            continue
        for colour in range(rules.seats):
            for field in places_in(
                lane(board, colour) & _fields_behind_start(rules.fields, blocker)
            ):
                close = (start_field(blocker) - field) % rules.fields <= 6
                roles = 3 * role(rules, board, seat, blocker) + role(rules, board, seat, colour)
                yield roles, 2 * cards_moving(rules, board, cards, colour) + close, colour


@lru_cache
def _fields_behind_start(fields: int, blocker: int) -> int:
    return _ahead(fields, start_field(blocker), range(-12, 0))


@lru_cache(1024)
def _reach(fields: int, colour: int, marbles: int) -> Reach:
    board, near, far = marbles << LANE_START[colour], 0, 0
    for place in places(board, colour):
        if (field := field_of(colour, place)) is not None:
            near |= _ahead(fields, field, range(1, 8))
            far |= _ahead(fields, field, range(8, 14)) | 1 << (field - 4) % fields
    may_start = at_home(board, colour) and not board & bit(colour, FRESH)
    return Reach(near, far & ~near, 1 << start_field(colour) if may_start else 0)


@lru_cache(1024)
def _ahead(fields: int, field: int, distances: range) -> int:
    return sum(1 << (field + distance) % fields for distance in distances)
