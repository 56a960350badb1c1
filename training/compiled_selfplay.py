"""Games of the value network against itself, compiled with numba, for `train_wolf.py`.

Training takes more games than the engine could play in a week, so the classic rules for two pairs
are written again here, on arrays. `train_wolf.py` first checks them against the engine.
"""

from inspect import isfunction

import numpy as np
from numba import njit, types
from numba.extending import overload, overload_method, register_jitable

from dog_engine.bots import features
from dog_engine.bots.features import (
    ACE,
    BACK,
    CARD_NUMBER,
    FRESH,
    HOME,
    JACK,
    JOKER,
    KING,
    LAP,
    MARBLES,
    NO_CARD,
    RUNS,
    SEATS,
    SEVEN,
    SIDE,
    colour_with,
    describe,
)
from dog_engine.cards import DECK

CARDS = np.array([CARD_NUMBER[card] for card in DECK])
MOST_MOVES = 2048
MOST_ROUNDS = 150  # An untrained network can go round for ever.
MOST_STEPS = MOST_ROUNDS * SEATS * 8
MOST_FEATURES = 192
DEAL = SEATS
TRACE = 0.6  # The lambda of TD(lambda).
# How often a seat tries a card at random, so that bad choices are learned too.
EXPLORING_PLAYS, EXPLORING_GIFTS = 0.03, 0.1
NOISE = 0.01  # Added to the log-odds of each choice, so that near equals take turns.

# The features neither make nor keep arrays, so they can do without reference counts.
for _function in vars(features).values():
    if isfunction(_function) and _function.__module__ == features.__name__:
        register_jitable(_nrt=False, forceinline=True)(_function)
overload(features.distances, jit_options={"_nrt": False}, strict=False)(
    lambda hand, may_split: features.distances.__wrapped__
)


@overload_method(types.Array, "append", jit_options={"_nrt": False, "forceinline": True})
def _append(found, number):
    """Lets an array stand in for the features' list. Its first cell holds the length."""

    def append(found, number):
        found[0] += 1
        found[found[0]] = number

    return append


@njit(_nrt=False, forceinline=True)
def _count(spots, colour, low, high):
    count = 0
    for marble in range(colour * MARBLES, (colour + 1) * MARBLES):
        count += low <= spots[marble] <= high
    return count


@njit(_nrt=False, forceinline=True)
def _field(spots, marble):
    return (marble // MARBLES * SIDE - spots[marble]) % LAP


@njit(_nrt=False, forceinline=True)
def _colour(spots, colour):
    first = colour * MARBLES
    return colour_with((spots[first], spots[first + 1], spots[first + 2], spots[first + 3]))


@njit(_nrt=False)
def _finished(spots, colour):
    return _count(spots, colour, FRESH + 1, HOME - 1) == MARBLES


@njit(_nrt=False)
def _has_won(spots, seat):
    return _finished(spots, seat) and _finished(spots, (seat + 2) % SEATS)


@njit(_nrt=False)
def _copy(source, target):
    for marble in range(SEATS * MARBLES):
        target[marble] = source[marble]


@njit(_nrt=False)
def _run(before, after, marble, steps, barn, sweeping):
    """Writes the board after a run, and tells whether it is legal."""
    colour, spot = marble // MARBLES, before[marble]
    depth = spot - FRESH if spot > FRESH else 0
    if spot == HOME or (depth and not barn) or (barn and (spot == FRESH or steps < 0)):
        return False
    on_track = 0 if depth else spot if barn else abs(steps)
    reached = depth + steps - on_track
    if barn and not (
        depth < reached <= MARBLES
        and not _count(before, colour, FRESH + depth + 1, FRESH + reached)
    ):
        return False
    _copy(before, after)
    field = _field(before, marble)
    for other in range(SEATS * MARBLES):
        if before[other] <= FRESH:
            gap = (_field(before, other) - field) * np.sign(steps) % LAP
            if 1 <= gap <= on_track:
                if before[other] == FRESH:
                    return False
                if sweeping or (gap == on_track and not barn):
                    after[other] = HOME
    after[marble] = FRESH + reached if barn else (spot - steps) % LAP
    return True


@njit
def _sevens(spots, colour, afters, count):
    partial, left = np.empty((MOST_MOVES, SEATS * MARBLES), np.int8), np.empty(MOST_MOVES, np.int8)
    _copy(spots, partial[0])
    left[0], partials = 7, 1
    for mover in (colour, (colour + 2) % SEATS):
        own = spots[mover * MARBLES : (mover + 1) * MARBLES]
        # Front marble first: the barn from its back, then the nearest to it.
        for marble in mover * MARBLES + np.argsort(np.where(own > FRESH, -own, own)):
            for index in range(partials if spots[marble] != HOME else 0):
                if mover != colour and not _finished(partial[index], colour):
                    continue
                for steps in range(1, left[index] + 1):
                    for barn in (True, False):
                        whole = steps == left[index]
                        after = afters[count] if whole else partial[partials]
                        if _run(partial[index], after, marble, steps, barn, True):
                            left[partials] = left[index] - steps
                            count += whole
                            partials += not whole
    return count


@njit
def outcomes(spots, seat, card, afters):
    """Writes the boards that a card can lead to, and returns their number."""
    colour, count = (seat + 2) % SEATS if _finished(spots, seat) else seat, 0
    may_start = card in (ACE, KING, JOKER) and _colour(spots, colour).may_start
    for marble in range(colour * MARBLES, (colour + 1) * MARBLES):
        if spots[marble] == HOME:
            if may_start:
                _copy(spots, afters[count])
                for other in range(SEATS * MARBLES):
                    if spots[other] < FRESH and _field(spots, other) == SIDE * colour:
                        afters[count, other] = HOME
                afters[count, marble] = FRESH
                count, may_start = count + 1, False
            continue
        for steps in range(-BACK, 14):
            if RUNS[card] >> BACK + steps & 1:
                for barn in (True, False):
                    count += _run(spots, afters[count], marble, steps, barn, False)
        if card in (JACK, JOKER) and spots[marble] < FRESH:
            for other in range(SEATS * MARBLES):
                if other // MARBLES != colour and spots[other] < FRESH:
                    apart = SIDE * (other // MARBLES - colour)
                    _copy(spots, afters[count])
                    afters[count, marble] = (spots[other] - apart) % LAP
                    afters[count, other] = (spots[marble] + apart) % LAP
                    count += 1
    if card in (SEVEN, JOKER):
        count = _sevens(spots, colour, afters, count)
    if card == JOKER:
        for index in range(count - 1, -1, -1):
            if _has_won(afters[index], seat):
                count -= 1
                _copy(afters[count], afters[index])
    return count


@njit(fastmath=True, _nrt=False)
def _log_odds(network, found, hidden):
    first, first_bias, second, second_bias, output, output_bias = network
    for unit in range(len(hidden)):
        hidden[unit] = first_bias[unit]
    for index in range(1, found[0] + 1):
        row = first[found[index]]
        for unit in range(len(hidden)):
            hidden[unit] += row[unit]
    for unit in range(len(hidden)):
        hidden[unit] = max(hidden[unit], np.float32(0))
    total = output_bias[0]
    for unit in range(len(second)):
        row, level = second[unit], second_bias[unit]
        for source in range(len(hidden)):
            level += row[source] * hidden[source]
        total += output[0, unit] * max(level, np.float32(0))
    return total


@njit(_nrt=False)
def _describe(found, spots, hand, gift, cards, giving, leader, next_size):
    found[0] = 0
    colours = _colour(spots, 0), _colour(spots, 1), _colour(spots, 2), _colour(spots, 3)
    describe(found, colours, hand, gift, cards, giving, leader, next_size)


@njit
def _chance(log_odds):
    return 1 / (1 + np.exp(-log_odds))


@njit
def _choose(network, spots, hand, gift, cards, giving, leader, next_size, afters, found):
    """Seat 0's choice: the card's index or `NO_CARD`, its chance, and the best choice's chance.

    It changes `spots` to the board after the move, and describes that position in `found`.
    """
    hidden, chosen_spots = np.empty(len(network[1]), np.float32), spots.copy()
    exploring = np.random.random() < (EXPLORING_GIFTS if giving else EXPLORING_PLAYS)
    choice, chosen, top, best = NO_CARD, 0.0, -np.inf, -np.inf
    cards[0] -= 1
    for index in range(len(hand)):
        if index and hand[index] == hand[index - 1]:
            continue
        rest, bonus = np.delete(hand, index), exploring * 100 * np.random.random()
        given = hand[index : index + 1] if giving else gift
        _copy(spots, afters[0])
        for move in range(1 if giving else outcomes(spots, 0, hand[index], afters)):
            if _has_won(afters[move], 0):
                _copy(afters[move], spots)
                return index, 1.0, 1.0
            _describe(found, afters[move], rest, given, cards, giving, leader, next_size)
            value = _log_odds(network, found, hidden)
            best, score = max(best, value), value + bonus + NOISE * np.random.random()
            if score > top:
                choice, chosen, top = index, value, score
                _copy(afters[move], chosen_spots)
    _copy(chosen_spots, spots)
    rest = hand[:0] if choice == NO_CARD else np.delete(hand, choice)
    cards[0] = len(rest)
    given = hand[choice : choice + 1] if giving else gift
    _describe(found, spots, rest, given, cards, giving, leader, next_size)
    if choice == NO_CARD:
        chosen = best = _log_odds(network, found, hidden)
    return choice, _chance(chosen), _chance(best)


@njit
def _from(seat, items, width=1):
    """The items of each seat, counted from one of them."""
    cut = seat % SEATS * width
    return np.concatenate((items[cut:], items[:cut]))


@njit
def _hand_size(round_number, six_again):
    if six_again or round_number == 1:
        return 6 - (round_number - 1) % 5
    return 5 - (round_number - 2) % 4


@njit
def _play_game(network, positions, targets):
    """Describes each position that a seat leaves, sets its target, and returns their number."""
    afters = np.empty((MOST_MOVES, SEATS * MARBLES), np.int8)
    hidden = np.empty(len(network[1]), np.float32)
    # A seat's position before a deal is written down with `DEAL` added to the seat.
    seats, chosen, best = np.empty(MOST_STEPS, np.int8), np.empty(MOST_STEPS), np.empty(MOST_STEPS)
    spots, stock = np.full(SEATS * MARBLES, HOME, np.int8), CARDS[:0].copy()
    six_again, steps, result = np.random.random() < 0.2, 0, 0.5
    for round_number in range(1, MOST_ROUNDS):
        leader, size = round_number % SEATS, _hand_size(round_number, six_again)
        next_size, cards = _hand_size(round_number + 1, six_again), np.zeros(SEATS, np.int64)
        for seat in range(SEATS):
            mine, before = _from(seat, spots, MARBLES), (leader - 1 - seat) % SEATS
            _describe(positions[steps], mine, stock[:0], stock[:0], cards, False, before, size)
            seats[steps] = DEAL + seat
            chosen[steps] = best[steps] = _chance(_log_odds(network, positions[steps], hidden))
            steps += 1
        if len(stock) < SEATS * size:
            stock = np.random.permutation(CARDS)
        hands = [np.sort(stock[seat * size : (seat + 1) * size]) for seat in range(SEATS)]
        stock, gifts = stock[SEATS * size :], [stock[:0] for _ in range(SEATS)]
        cards[:] = size
        for turn in range(SEATS * (size + 1)):
            seat, giving = (leader + turn) % SEATS, turn < SEATS
            if turn == SEATS:
                for receiver in range(SEATS):
                    gift = gifts[(receiver + 2) % SEATS]
                    hands[receiver] = np.sort(np.concatenate((hands[receiver], gift)))
            if not cards[seat]:
                continue
            mine, hand = _from(seat, spots, MARBLES), hands[seat]
            choice, chosen[steps], best[steps] = _choose(
                network,
                mine,
                hand,
                gifts[seat],
                _from(seat, cards),
                giving,
                (leader - seat) % SEATS,
                next_size,
                afters,
                positions[steps],
            )
            spots = _from(-seat, mine, MARBLES)
            if _has_won(spots, seat):
                result = 1 - seat % 2
                break
            seats[steps] = seat
            steps += 1
            hands[seat] = hand[:0] if choice == NO_CARD else np.delete(hand, choice)
            if giving:
                gifts[seat] = hand[choice : choice + 1]
                continue
            cards[seat], partner = len(hands[seat]), (seat + 2) % SEATS
            if len(gifts[partner]) and (choice == NO_CARD or hand[choice] == gifts[partner][0]):
                gifts[partner] = hand[:0]
        if result != 0.5:
            break
    _set_targets(seats[:steps], chosen, best, result, targets)
    return steps


@njit
def _set_targets(seats, chosen, best, result, targets):
    """TD(lambda) along each seat's own positions. `result` is 1 if seats 0 and 2 won.

    A choice passes on the best choice's chance, so that exploring is not held against the past.
    """
    later = np.array([result, 1 - result, result, 1 - result])
    for step in range(len(seats) - 1, -1, -1):
        seat = seats[step] % SEATS
        if seats[step] == DEAL + SEATS - 1:  # Before a deal all know the same, so pool the four.
            pooled = (later[0] + later[2] + 2 - later[1] - later[3]) / SEATS
            later[0::2], later[1::2] = pooled, 1 - pooled
        targets[step] = later[seat]
        later[seat] = best[step] + TRACE * (later[seat] - chosen[step])


@njit(nogil=True)
def play_games(network, seed, wanted):
    """At least `wanted` positions: a row of features each, their targets, and the games played."""
    np.random.seed(seed)
    positions = np.empty((wanted + MOST_STEPS, MOST_FEATURES), np.int16)
    targets, steps, games = np.empty(wanted + MOST_STEPS, np.float32), 0, 0
    while steps < wanted:
        steps += _play_game(network, positions[steps:], targets[steps:])
        games += 1
    return positions[:steps], targets[:steps], games
