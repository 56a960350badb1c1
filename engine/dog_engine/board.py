"""Where the marbles are.

A board is one integer, so copying, comparing and hashing it cost next to nothing. Each seat has
a lane of bits, one for each place where a marble of its colour can be: the track's fields, then
"fresh on the start", then the barn. Marbles with no bit are at home. A board does not tell two
marbles of one colour apart; `dogs` does that for the players.
"""

from functools import lru_cache

from dog_engine.variant import FIELDS_PER_SEAT, TABLE_SIZES, Rules

Board = int
Place = int

MARBLES = 4
FRESH: Place = FIELDS_PER_SEAT * max(TABLE_SIZES)  # Every place below this is a track field.
BARN: tuple[Place, ...] = tuple(range(FRESH + 1, FRESH + 1 + MARBLES))
HOME: Place = BARN[-1] + 1

EMPTY: Board = 0
_SEATS = range(max(TABLE_SIZES))
_LANE_WIDTH = HOME
_LANE = (1 << _LANE_WIDTH) - 1


def bit(seat: int, place: Place) -> int:
    return 1 << (seat * _LANE_WIDTH + place)


LANE_START = tuple(seat * _LANE_WIDTH for seat in _SEATS)
# For each track field, its bit in every lane.
ANYONE_ON = tuple(sum(bit(seat, field) for seat in _SEATS) for field in range(FRESH))
ALL_FRESH = sum(bit(seat, FRESH) for seat in _SEATS)
LANE_OF = tuple(_LANE << start for start in LANE_START)
FULL_BARN = tuple(sum(bit(seat, place) for place in BARN) for seat in _SEATS)


def start_field(seat: int) -> int:
    return seat * FIELDS_PER_SEAT


def in_barn(place: Place) -> bool:
    return FRESH < place < HOME


def field_of(seat: int, place: Place) -> int | None:
    """The track field under a marble; none at home or in the barn."""
    if place == FRESH:
        return start_field(seat)
    return place if place < FRESH else None


def lane(board: Board, seat: int) -> int:
    """One colour's marbles alone: bit `n` is set for a marble on place `n`."""
    return board >> (seat * _LANE_WIDTH) & _LANE


def places(board: Board, seat: int) -> tuple[Place, ...]:
    """A seat's marbles that are not at home: the barn from its back, fresh, then high fields."""
    return places_in(lane(board, seat))


@lru_cache(4096)
def places_in(lane: int) -> tuple[Place, ...]:
    """The bits set in a lane, the highest first."""
    found = []
    while lane:
        found.append(lane.bit_length() - 1)
        lane ^= 1 << found[-1]
    return tuple(found)


def at_home(board: Board, seat: int) -> int:
    return MARBLES - lane(board, seat).bit_count()


def barn_count(board: Board, seat: int) -> int:
    return (board & FULL_BARN[seat]).bit_count()


def has_marble_on_track(board: Board, seat: int) -> bool:
    return lane(board & ~FULL_BARN[seat], seat) != 0


def finished(board: Board, seat: int) -> bool:
    full = FULL_BARN[seat]
    return board & full == full


def colour_moved(rules: Rules, board: Board, seat: int) -> int:
    """Rule 16: a seat moves its own marbles, then those of the next team-mate still playing."""
    if not finished(board, seat):
        return seat
    return next((mate for mate in rules.team_from(seat) if not finished(board, mate)), seat)


def full_barns(rules: Rules, seat: int) -> Board:
    """The marbles of a seat's team when it has won."""
    return sum(FULL_BARN[mate] for mate in rules.team(seat))


def has_won(rules: Rules, board: Board, seat: int) -> bool:
    """Rule 17: whether the seat's whole team has finished."""
    return finished(board, seat) and all(finished(board, mate) for mate in rules.team(seat))


def steps_to_start(rules: Rules, seat: int, place: Place) -> int:
    """How far a marble on the track is from its own start, where its barn branches off."""
    return rules.fields if place == FRESH else (start_field(seat) - place) % rules.fields
