"""What the value network is told about a position: the numbers of the facts that hold in it.

A position is a table as one seat knows it just after its own move. Seats and colours count from
that seat, so 0 is me. The facts go by each seat's role, so that what is learned of the next seat
or of a team-mate holds at every table.

`training/train_wolf.py` compiles this module with numba, so that training and play cannot disagree.
That is why it keeps to integers, tuples and lists. Any change here needs a new training run.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from dog_engine.cards import STEPS, Card
from dog_engine.tuple_equality import distinct

MARBLES, SIDE, MOST_SEATS = 4, 16, 6
ROLES = 8
ME, NEXT, MATE, BEFORE, SECOND_NEXT, SECOND_BEFORE, ACROSS, SECOND_MATE = range(ROLES)
# By the number of seats and of teams.
_ROLES_AT = {
    (2, 2): (ME, NEXT),
    (3, 3): (ME, NEXT, BEFORE),
    (4, 4): (ME, NEXT, ACROSS, BEFORE),
    (5, 5): (ME, NEXT, SECOND_NEXT, SECOND_BEFORE, BEFORE),
    (6, 6): (ME, NEXT, SECOND_NEXT, ACROSS, SECOND_BEFORE, BEFORE),
    (4, 2): (ME, NEXT, MATE, BEFORE),
    (6, 3): (ME, NEXT, SECOND_NEXT, MATE, SECOND_BEFORE, BEFORE),
    (6, 2): (ME, NEXT, MATE, ACROSS, SECOND_MATE, BEFORE),
}
_USUAL_LAP, _NEAR, _JUST_OUT = 64, 16, 8

CARD_NUMBER = {card: number for number, card in enumerate(Card)}
ACE, FOUR, SEVEN, JACK, KING, JOKER = (CARD_NUMBER[Card(name)] for name in "A47JKW")
NO_CARD = -1

# A set of distances is an integer, in which bit `BACK + n` stands for `n` steps.
BACK = 4
RUNS = tuple(sum(1 << BACK + steps for steps in STEPS[card]) for card in Card)
_WHOLE_SEVEN, _PART_OF_SEVEN = 1 << BACK + 7, 0b11111110 << BACK
FARTHEST = 39  # So that sums fit 64 bits.

_family_sizes: list[int] = []


def _facts(*shape: int) -> int:
    """Sets numbers aside for a family of facts, and returns the first."""
    _family_sizes.append(prod(shape))
    return sum(_family_sizes[:-1])


_ROUND = _facts(2, ROLES, 7)  # Giving or playing, the leader, my cards.
_NEXT_ROUND = _facts(ROLES, 7)  # Its leader, its cards.
_TABLE = _facts(len(_ROLES_AT), MOST_SEATS, 5, 3)  # Table, colour, marbles in the barn, and out.
_BARN = _facts(ROLES, 16, 5)  # Colour, fields taken, marbles on the track.
_TEAM = _facts(ROLES, 5, 9)  # A team's first colour, marbles in its barn, and in its mates'.
_CARD_COUNT = _facts(ROLES, 7, 4)  # Seat, its cards, its use for them.
_MARBLE = _facts(ROLES, _USUAL_LAP + 1)  # Colour, spot.
_NEAR_BARN = _facts(ROLES, 5, 19)  # Colour, room in its barn, spot.
_BLOCKED = _facts(ROLES, ROLES, 4, 3)  # Colour, blocker, distance, the colour's cards.
_THREAT = _facts(ROLES, 3, 3, 4, 4)  # Catcher, victim, the catcher's cards, kind, stake.
_RECEIVED = _facts(2, len(Card), 4, 3)  # From a mate or not, card, the giver's use and cards.
# The rest are for my hand, and again for my gift in a mate's hand or in a rival's.
_HELD = _facts(3, len(Card), 4, 3)  # Card, the use for cards, size of the hand.
_TWIN = _facts(3, len(Card))
_UNPLAYABLE = _facts(3, len(Card))
_PLAYABLE_COUNT = _facts(3, 7, 7)  # Cards held, and playable.
_CAN_CATCH = _facts(3, ROLES, 4, 2)  # Victim, stake, whether it has cards to flee with.
_WAY_IN = _facts(3, 6, 2, 5, 5)  # Kind of way, whether blocked, room in the barn, field reached.
FEATURES = sum(_family_sizes)


@distinct
class Seats(NamedTuple):
    """A kind of table. Seat `n` is on team `n % teams`."""

    kind: int
    number: int
    teams: int
    # A marble's spot is its steps to its own start. It is `lap` if the marble is fresh,
    # `lap + k` on barn field `k`, and `lap + AT_HOME` at home.
    lap: int
    gives_to: int
    roles: tuple[int, ...]  # Of one length for all, which numba needs.


AT_HOME = MARBLES + 1
TABLES = {
    (seats, teams): Seats(
        kind, seats, teams, seats * SIDE, teams % seats or 1, (*roles, *[ME] * (MOST_SEATS - seats))
    )
    for kind, ((seats, teams), roles) in enumerate(_ROLES_AT.items())
}


class Colour(NamedTuple):
    """One colour's marbles, and what follows from them alone."""

    spots: Sequence[int]  # Marbles that are not on the track may be left out.
    barn: int  # A bit for each field taken, the lowest for the first.
    room: int  # The barn fields free before the first that is taken.
    inside: int
    out: int
    fresh: bool
    may_start: bool
    use: int  # For cards: stuck, a marble fresh, more to bring out, or all out.


def colour_with(spots: Sequence[int], lap: int) -> Colour:
    barn = inside = out = 0
    fresh = False
    for spot in spots:
        if spot <= lap:
            out, fresh = out + 1, fresh or spot == lap
        elif spot < lap + AT_HOME:
            barn, inside = barn | 1 << spot - lap - 1, inside + 1
    may_start = inside + out < MARBLES and not fresh
    use = 0 if not out else 1 if fresh else 2 if may_start else 3
    return Colour(spots, barn, _room(barn), inside, out, fresh, may_start, use)


def describe(
    found: list[int],
    seats: Seats,
    colours: Sequence[Colour],
    hand: Sequence[int],
    gift: Sequence[int],
    received: int,
    cards: Sequence[int],
    giving: bool,
    leader: int,
    next_hand_size: int,
) -> None:
    """Adds the facts to `found`. `hand` is sorted, and `cards` has a count for each seat."""
    roles, held = seats.roles, 0
    for seat in range(seats.number):
        colour, held = colours[seat], held + cards[seat]
        use = colours[colour_moved(seats, colours, seat)].use
        row = (seats.kind * MOST_SEATS + seat) * 5 + colour.inside
        found.append(_TABLE + row * 3 + min(colour.out, 2))
        found.append(_CARD_COUNT + (roles[seat] * 7 + cards[seat]) * 4 + use)
        found.append(_BARN + (roles[seat] * 16 + colour.barn) * 5 + colour.out)
        for spot in colour.spots:
            if spot <= seats.lap:
                _describe_marble(found, seats, colours, cards, seat, spot)
        if seat == seats.number - seats.gives_to and received != NO_CARD and cards[seat]:
            row = (seat % seats.teams > 0) * len(RUNS) + received
            found.append(_RECEIVED + (row * 4 + use) * 3 + min(cards[seat], 3) - 1)
    if held:
        found.append(_ROUND + (giving * ROLES + roles[leader]) * 7 + len(hand))
    found.append(_NEXT_ROUND + roles[(leader + 1) % seats.number] * 7 + next_hand_size)
    for team in range(seats.teams):
        mates = 0
        for mate in range(team + seats.teams, seats.number, seats.teams):
            mates += colours[mate].inside
        found.append(_TEAM + (roles[team] * 5 + colours[team].inside) * 9 + mates)
    if len(hand):
        _describe_hand(found, seats, colours, cards, 0, hand)
    if len(gift):
        _describe_hand(found, seats, colours, cards, seats.gives_to, gift)


def _describe_marble(
    found: list[int],
    seats: Seats,
    colours: Sequence[Colour],
    cards: Sequence[int],
    colour: int,
    spot: int,
) -> None:
    lap, role = seats.lap, seats.roles[colour]
    found.append(_MARBLE + role * (_USUAL_LAP + 1) + on_usual_lap(spot, lap))
    if spot <= 13 or spot >= lap - BACK:
        found.append(_NEAR_BARN + (role * 5 + colours[colour].room) * 19 + (spot + 5) % (lap + 1))
    field, armed = (SIDE * colour - spot) % lap, _cards_moving(seats, colours, cards, colour)
    for other in range(seats.number):
        to_start = (SIDE * other - field) % lap
        if colours[other].fresh and to_start <= SIDE and (other != colour or spot != lap):
            row = (role * ROLES + seats.roles[other]) * 4 + (to_start - 1) // 4
            found.append(_BLOCKED + row * 3 + armed)
        if (other - colour) % seats.teams == 0:
            continue
        if not to_start and colours[other].may_start:
            others_cards = _cards_moving(seats, colours, cards, other)
            found.append(_threat(seats, other, colour, others_cards, 3, spot))
        for victim in colours[other].spots:
            gap = (to_start - victim) % lap
            if (gap <= 13 or gap == lap - BACK) and victim < lap:
                kind = 0 if gap <= 7 else 1 if gap <= 13 else 2
                found.append(_threat(seats, colour, other, armed, kind, victim))


def _describe_hand(
    found: list[int],
    seats: Seats,
    colours: Sequence[Colour],
    cards: Sequence[int],
    seat: int,
    hand: Sequence[int],
) -> None:
    """Of another seat's hand I know only my gift."""
    lap, whose = seats.lap, 0 if not seat else 2 if seat % seats.teams else 1
    colour = colour_moved(seats, colours, seat)
    spots, barn, room, inside, out, fresh, may_start, use = colours[colour]
    reach = distances(hand, out > 1 or (room == 1 and inside == MARBLES - 1))
    runs = _runs_in_barn(barn)
    for spot in spots:
        if spot > lap:
            continue
        field = (SIDE * colour - spot) % lap
        free = _free_run(seats, colours, field)
        runs |= 1 | ((2 << min(free, 13)) - 2) << BACK
        if spot >= lap - BACK:
            for kind in range(3, 5):
                _add_way_in(found, whose, kind, False, room, reach[kind], spot - lap + BACK)
        if spot < FARTHEST:
            for kind in range(3):
                _add_way_in(found, whose, kind, free < spot, room, reach[kind], spot)
        for rival in range(seats.number):
            if (rival - seat) % seats.teams == 0:
                continue
            for victim in colours[rival].spots:
                gap = (SIDE * rival - victim - field + BACK) % lap - BACK
                if gap <= 13 and gap <= free and victim < lap and reach[0] >> BACK + gap & 1:
                    row = (whose * ROLES + seats.roles[rival]) * 4 + _stake(victim, lap)
                    found.append(_CAN_CATCH + row * 2 + (cards[rival] > 0))
    if may_start:
        _add_way_in(found, whose, 5, False, room, reach[5], BACK)

    playable, size = 0, min(cards[seat], 3) - 1
    for index, card in enumerate(hand):
        row = whose * len(RUNS) + card
        found.append(_HELD + (row * 4 + use) * 3 + size)
        if index and hand[index - 1] == card:
            found.append(_TWIN + row)
        if (
            _runs(card, True) & runs
            or (may_start and _is_starter(card))
            or (card == JACK and out > fresh)
        ):
            playable += 1
        else:
            found.append(_UNPLAYABLE + row)
    found.append(_PLAYABLE_COUNT + (whose * 7 + len(hand)) * 7 + playable)


def _add_way_in(
    found: list[int], whose: int, kind: int, blocked: bool, room: int, sums: int, spot: int
) -> None:
    """Adds the deepest barn field that one of these distances reaches from a spot, if any."""
    for depth in range(room, 0, -1):
        if spot + depth <= FARTHEST and sums >> BACK + spot + depth & 1:
            found.append(_WAY_IN + (((whose * 6 + kind) * 2 + blocked) * 5 + room) * 5 + depth)
            return


def _threat(seats: Seats, catcher: int, victim: int, armed: int, kind: int, spot: int) -> int:
    between_rivals = catcher % seats.teams > 0 and victim % seats.teams > 0
    row = seats.roles[catcher] * 3 + (2 if between_rivals else min(victim // 2, 1))
    return _THREAT + ((row * 3 + armed) * 4 + kind) * 4 + _stake(spot, seats.lap)


def on_usual_lap(spot: int, lap: int) -> int:
    """As at a table of four. Other laps are stretched in the middle, where counts matter least."""
    if spot <= _NEAR:
        return spot
    if spot >= lap - _JUST_OUT:
        return spot - lap + _USUAL_LAP
    return _NEAR + (spot - _NEAR) * (_USUAL_LAP - _NEAR - _JUST_OUT) // (lap - _NEAR - _JUST_OUT)


@lru_cache(4096)
def distances(hand: Sequence[int], may_split: bool) -> tuple[int, int, int, int, int, int]:
    """How far a hand runs one marble, by kind of way.

    The kinds are one card, two, or any number; one card or any number after 4 back; and any number
    after a start and 4 back.
    """
    four = starter = NO_CARD
    for index in range(len(hand)):  # Jokers come last, and so stand in only where they must.
        if four == NO_CARD and (hand[index] == FOUR or hand[index] == JOKER):
            four = index
        elif starter == NO_CARD and _is_starter(hand[index]):
            starter = index
    one, two, some = _distances_without(hand, may_split, NO_CARD, NO_CARD)
    if four == NO_CARD:
        return one, two, some, 0, 0, 0
    back_one, _, back_some = _distances_without(hand, may_split, four, NO_CARD)
    started = 0 if starter == NO_CARD else _distances_without(hand, may_split, four, starter)[2]
    return one, two, some, back_one, back_some, started


def _distances_without(
    hand: Sequence[int], may_split: bool, first: int, second: int
) -> tuple[int, int, int]:
    one = two = some = 0
    for index in range(len(hand)):
        if index != first and index != second:
            runs = _runs(hand[index], may_split)
            two |= _each_plus_each(one, runs)
            some |= _each_plus_each(some, runs) | runs
            one |= runs
    return one, two, some


def _each_plus_each(distances: int, runs: int) -> int:
    total = 0
    while runs:
        lowest = runs & -runs
        total |= distances * lowest >> BACK
        runs ^= lowest
    return total & (2 << BACK + FARTHEST) - 1


def _runs(card: int, may_split: bool) -> int:
    if card != SEVEN and card != JOKER:
        return RUNS[card]
    return RUNS[card] | (_PART_OF_SEVEN if may_split else _WHOLE_SEVEN)


def _runs_in_barn(barn: int) -> int:
    runs = 0
    for field in range(MARBLES):
        if barn >> field & 1:
            runs |= ((2 << min(_room(barn >> field + 1), MARBLES - 1 - field)) - 2) << BACK
    return runs


def _room(barn: int) -> int:
    room = 0
    while room < MARBLES and not barn >> room & 1:
        room += 1
    return room


def _free_run(seats: Seats, colours: Sequence[Colour], field: int) -> int:
    """How far a marble on a field can go before it meets a fresh one."""
    free = seats.lap
    for colour in range(seats.number):
        if colours[colour].fresh:
            free = min(free, (SIDE * colour - field - 1) % seats.lap)
    return free


def _stake(spot: int, lap: int) -> int:
    """What a marble has to lose: it is near its barn, past halfway, before that, or just out."""
    return 0 if spot <= 13 else 1 if spot <= lap // 2 else 2 if spot < lap - BACK else 3


def _is_starter(card: int) -> bool:
    return card in (ACE, KING, JOKER)


def colour_moved(seats: Seats, colours: Sequence[Colour], seat: int) -> int:
    """The seat's own, or that of the next team-mate who has not finished."""
    for step in range(0, seats.number, seats.teams):
        if colours[(seat + step) % seats.number].inside < MARBLES:
            return (seat + step) % seats.number
    return seat


def _cards_moving(
    seats: Seats, colours: Sequence[Colour], cards: Sequence[int], colour: int
) -> int:
    """How many cards can still move a colour in this round, counted up to two."""
    count = cards[colour]
    for step in range(seats.teams, seats.number, seats.teams):
        mate = (colour - step) % seats.number
        if colours[mate].inside < MARBLES:
            break
        count += cards[mate]
    return min(count, 2)
