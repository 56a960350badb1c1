"""What the value network is told about a position: the numbers of the facts that hold in it.

A position is a table of two pairs as one seat knows it just after its own move. Seats and colours
count from that seat, so 0 is me and 2 is my partner.

`training/train_wolf.py` compiles this module with numba, so that training and play cannot disagree.
That is why it keeps to integers, tuples and lists. Any change here needs a new training run.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from dog_engine.cards import STEPS, Card

SEATS, MARBLES, SIDE = 4, 4, 16
LAP = SEATS * SIDE
# A marble's spot is its steps to its own start, or one of these. Barn field `k` is `FRESH + k`.
FRESH, HOME = LAP, LAP + MARBLES + 1

CARD_NUMBER = {card: number for number, card in enumerate(Card)}
ACE, FOUR, SEVEN, JACK, KING, JOKER = (CARD_NUMBER[Card(name)] for name in "A47JKW")
NO_CARD = -1

# A set of distances is an integer, in which bit `BACK + n` stands for `n` steps.
BACK = 4
RUNS = tuple(sum(1 << BACK + steps for steps in STEPS[card]) for card in Card)
_WHOLE_SEVEN, _PART_OF_SEVEN = 1 << BACK + 7, 0b11111110 << BACK
FARTHEST = 39  # So that sums fit 64 bits.

_table_sizes: list[int] = []


def _table(*shape: int) -> int:
    """Sets numbers aside for a table of facts, and returns the first."""
    _table_sizes.append(prod(shape))
    return sum(_table_sizes[:-1])


_ROUND = _table(2, SEATS, 7)  # Giving or playing, the leader, my cards.
_NEXT_ROUND = _table(SEATS, 7)  # Its leader, its cards.
_BARN = _table(SEATS, 16, 5)  # Colour, fields taken, marbles on the track.
_PAIR = _table(2, 5, 5)  # Team, marbles in either barn.
_CARD_COUNT = _table(SEATS, 7, 4)  # Seat, its cards, its use for them.
_MARBLE = _table(SEATS, LAP + 1)  # Colour, spot.
_NEAR_BARN = _table(SEATS, 5, 19)  # Colour, room in its barn, spot.
_BLOCKED = _table(SEATS, SEATS, 4, 3)  # Colour, blocker, distance, the colour's cards.
_THREAT = _table(SEATS, 2, 3, 4, 4)  # Catcher, victim, the catcher's cards, kind, stake.
# The rest are for my hand, and again for the gift that my partner holds.
_HELD = _table(2, len(Card), 4, 3)  # Card, the use for cards, size of the hand.
_TWIN = _table(2, len(Card))
_UNPLAYABLE = _table(2, len(Card))
_PLAYABLE_COUNT = _table(2, 7, 7)  # Cards held, and playable.
_CAN_CATCH = _table(2, SEATS, 4, 2)  # Victim, stake, whether it has cards to flee with.
_WAY_IN = _table(2, 6, 2, 5, 5)  # Kind of way, whether blocked, room in the barn, field reached.
FEATURES = sum(_table_sizes)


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


def colour_with(spots: Sequence[int]) -> Colour:
    barn = inside = out = 0
    fresh = False
    for spot in spots:
        if spot <= FRESH:
            out, fresh = out + 1, fresh or spot == FRESH
        elif spot < HOME:
            barn, inside = barn | 1 << spot - FRESH - 1, inside + 1
    may_start = inside + out < MARBLES and not fresh
    use = 0 if not out else 1 if fresh else 2 if may_start else 3
    return Colour(spots, barn, _room(barn), inside, out, fresh, may_start, use)


def describe(
    found: list[int],
    colours: Sequence[Colour],
    hand: Sequence[int],
    gift: Sequence[int],
    cards: Sequence[int],
    giving: bool,
    leader: int,
    next_hand_size: int,
) -> None:
    """Adds the facts to `found`. `hand` is sorted, and `cards` has a count for each seat."""
    if cards[0] + cards[1] + cards[2] + cards[3]:
        found.append(_ROUND + (giving * SEATS + leader) * 7 + len(hand))
    found.append(_NEXT_ROUND + (leader + 1) % SEATS * 7 + next_hand_size)
    for team in range(2):
        found.append(_PAIR + (team * 5 + colours[team].inside) * 5 + colours[team + 2].inside)
    for seat in range(SEATS):
        use = colours[_colour_moved(colours, seat)].use
        found.append(_CARD_COUNT + (seat * 7 + cards[seat]) * 4 + use)
        found.append(_BARN + (seat * 16 + colours[seat].barn) * 5 + colours[seat].out)
        for spot in colours[seat].spots:
            if spot <= FRESH:
                _describe_marble(found, colours, cards, seat, spot)
    if len(hand):
        _describe_hand(found, colours, cards, 0, hand)
    if len(gift):
        _describe_hand(found, colours, cards, 1, gift)


def _describe_marble(
    found: list[int], colours: Sequence[Colour], cards: Sequence[int], colour: int, spot: int
) -> None:
    found.append(_MARBLE + colour * (LAP + 1) + spot)
    if spot <= 13 or spot >= LAP - BACK:
        found.append(_NEAR_BARN + (colour * 5 + colours[colour].room) * 19 + (spot + 5) % (LAP + 1))
    field, armed = (SIDE * colour - spot) % LAP, _cards_moving(colours, cards, colour)
    for other in range(SEATS):
        to_start = (SIDE * other - field) % LAP
        if colours[other].fresh and to_start <= SIDE and (other != colour or spot != FRESH):
            row = (colour * SEATS + other) * 4 + (to_start - 1) // 4
            found.append(_BLOCKED + row * 3 + armed)
        if (other - colour) % 2 == 0:
            continue
        if not to_start and colours[other].may_start:
            found.append(_threat(other, colour, _cards_moving(colours, cards, other), 3, spot))
        for victim in colours[other].spots:
            gap = (to_start - victim) % LAP
            if (gap <= 13 or gap == LAP - BACK) and victim < FRESH:
                kind = 0 if gap <= 7 else 1 if gap <= 13 else 2
                found.append(_threat(colour, other, armed, kind, victim))


def _describe_hand(
    found: list[int],
    colours: Sequence[Colour],
    cards: Sequence[int],
    whose: int,
    hand: Sequence[int],
) -> None:
    """`whose` is 0 for my hand, and 1 for what I know of my partner's."""
    colour = _colour_moved(colours, 2 * whose)
    spots, barn, room, inside, out, fresh, may_start, use = colours[colour]
    reach = distances(hand, out > 1 or (room == 1 and inside == MARBLES - 1))
    runs = _runs_in_barn(barn)
    for spot in spots:
        if spot > FRESH:
            continue
        field = (SIDE * colour - spot) % LAP
        free = _free_run(colours, field)
        runs |= 1 | ((2 << min(free, 13)) - 2) << BACK
        if spot < FARTHEST:
            for kind in range(3):
                _add_way_in(found, whose, kind, free < spot, room, reach[kind], spot)
        elif spot >= LAP - BACK:
            for kind in range(3, 5):
                _add_way_in(found, whose, kind, False, room, reach[kind], spot - LAP + BACK)
        for rival in (1, 3):
            for victim in colours[rival].spots:
                gap = (SIDE * rival - victim - field + BACK) % LAP - BACK
                if gap <= 13 and gap <= free and victim < FRESH and reach[0] >> BACK + gap & 1:
                    row = (whose * SEATS + rival) * 4 + _stake(victim)
                    found.append(_CAN_CATCH + row * 2 + (cards[rival] > 0))
    if may_start:
        _add_way_in(found, whose, 5, False, room, reach[5], BACK)

    playable, size = 0, min(cards[2 * whose], 3) - 1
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


def _threat(catcher: int, victim: int, armed: int, kind: int, spot: int) -> int:
    return _THREAT + (((catcher * 2 + victim // 2) * 3 + armed) * 4 + kind) * 4 + _stake(spot)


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


def _free_run(colours: Sequence[Colour], field: int) -> int:
    """How far a marble on a field can go before it meets a fresh one."""
    free = LAP
    for colour in range(SEATS):
        if colours[colour].fresh:
            free = min(free, (SIDE * colour - field - 1) % LAP)
    return free


def _stake(spot: int) -> int:
    """What a marble has to lose: it is near its barn, past halfway, before that, or just out."""
    return 0 if spot <= 13 else 1 if spot <= 32 else 2 if spot < LAP - BACK else 3


def _is_starter(card: int) -> bool:
    return card in (ACE, KING, JOKER)


def _colour_moved(colours: Sequence[Colour], seat: int) -> int:
    return (seat + 2) % SEATS if colours[seat].inside == MARBLES else seat


def _cards_moving(colours: Sequence[Colour], cards: Sequence[int], colour: int) -> int:
    """How many cards can still move a colour in this round, counted up to two."""
    partner = (colour + 2) % SEATS
    return min(cards[colour] + (cards[partner] if colours[partner].inside == MARBLES else 0), 2)
