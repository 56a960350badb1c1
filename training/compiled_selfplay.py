"""Games of the value network against itself, compiled with numba, for `train_wolf.py`.

Training takes more games than the engine could play in a week, so the classic rules
are written again here, on arrays. `train_wolf.py` first checks them against the engine.
"""

from inspect import isfunction

import numpy as np
from numba import njit, types
from numba.extending import overload, overload_method, register_jitable

from dog_engine.bots import features
from dog_engine.bots.features import (
    ACE,
    AT_HOME,
    BACK,
    CARD_NUMBER,
    JACK,
    JOKER,
    KING,
    MARBLES,
    MOST_SEATS,
    NO_CARD,
    RUNS,
    SEVEN,
    SIDE,
    colour_moved,
    colour_with,
    describe,
)
from dog_engine.cards import DECK

CARDS = np.array([CARD_NUMBER[card] for card in DECK])
MOST_MOVES = 4096
MOST_ROUNDS = 150  # An untrained network can go round for ever.
MOST_STEPS = MOST_ROUNDS * MOST_SEATS * 8
MOST_FEATURES = 320
SPOTS = MOST_SEATS * MARBLES  # A smaller table leaves the last ones alone.
DEAL = MOST_SEATS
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
def _field(seats, spots, marble):
    return (marble // MARBLES * SIDE - spots[marble]) % seats.lap


@njit(_nrt=False, forceinline=True)
def _colour(seats, spots, colour):
    first = colour * MARBLES
    own = spots[first], spots[first + 1], spots[first + 2], spots[first + 3]
    return colour_with(own, seats.lap)


@njit(_nrt=False, forceinline=True)
def _colours(seats, spots):
    first = _colour(seats, spots, 0), _colour(seats, spots, 1), _colour(seats, spots, 2)
    return (*first, _colour(seats, spots, 3), _colour(seats, spots, 4), _colour(seats, spots, 5))


@njit(_nrt=False)
def _finished(seats, spots, colour):
    return _count(spots, colour, seats.lap + 1, seats.lap + MARBLES) == MARBLES


@njit(_nrt=False)
def _has_won(seats, spots, seat):
    for mate in range(seat % seats.teams, seats.number, seats.teams):
        if not _finished(seats, spots, mate):
            return False
    return True


@njit(_nrt=False)
def _copy(source, target):
    for marble in range(SPOTS):
        target[marble] = source[marble]


@njit(_nrt=False)
def _run(seats, before, after, marble, steps, barn, sweeping):
    """Writes the board after a run, and tells whether it is legal."""
    colour, spot, lap = marble // MARBLES, before[marble], seats.lap
    depth = spot - lap if spot > lap else 0
    if depth == AT_HOME or (depth and not barn) or (barn and (spot == lap or steps < 0)):
        return False
    on_track = 0 if depth else spot if barn else abs(steps)
    reached = depth + steps - on_track
    if barn and not (
        depth < reached <= MARBLES and not _count(before, colour, lap + depth + 1, lap + reached)
    ):
        return False
    _copy(before, after)
    field = _field(seats, before, marble)
    for other in range(seats.number * MARBLES):
        if before[other] <= lap:
            gap = (_field(seats, before, other) - field) * np.sign(steps) % lap
            if 1 <= gap <= on_track:
                if before[other] == lap:
                    return False
                if sweeping or (gap == on_track and not barn):
                    after[other] = lap + AT_HOME
    after[marble] = lap + reached if barn else (spot - steps) % lap
    return True


@njit
def _sevens(seats, spots, colour, afters, count):
    partial, left = np.empty((MOST_MOVES, SPOTS), np.int8), np.empty(MOST_MOVES, np.int8)
    _copy(spots, partial[0])
    left[0], partials = 7, 1
    for step in range(0, seats.number, seats.teams):
        mover = (colour + step) % seats.number
        own = spots[mover * MARBLES : (mover + 1) * MARBLES]
        # Front marble first: the barn from its back, then the nearest to it.
        for marble in mover * MARBLES + np.argsort(np.where(own > seats.lap, -own, own)):
            for index in range(partials if spots[marble] != seats.lap + AT_HOME else 0):
                before = partial[index]
                if step and colour_moved(seats, _colours(seats, before), colour) != mover:
                    continue
                for steps in range(1, left[index] + 1):
                    for barn in (True, False):
                        whole = steps == left[index]
                        after = afters[count] if whole else partial[partials]
                        if _run(seats, before, after, marble, steps, barn, True):
                            left[partials] = left[index] - steps
                            count += whole
                            partials += not whole
    return count


@njit
def outcomes(seats, spots, seat, card, afters):
    """Writes the boards that a card can lead to, and returns their number."""
    colours, lap, count = _colours(seats, spots), seats.lap, 0
    colour = colour_moved(seats, colours, seat)
    may_start = card in (ACE, KING, JOKER) and colours[colour].may_start
    for marble in range(colour * MARBLES, (colour + 1) * MARBLES):
        if spots[marble] == lap + AT_HOME:
            if may_start:
                _copy(spots, afters[count])
                for other in range(seats.number * MARBLES):
                    if spots[other] < lap and _field(seats, spots, other) == SIDE * colour:
                        afters[count, other] = lap + AT_HOME
                afters[count, marble] = lap
                count, may_start = count + 1, False
            continue
        for steps in range(-BACK, 14):
            if RUNS[card] >> BACK + steps & 1:
                for barn in (True, False):
                    count += _run(seats, spots, afters[count], marble, steps, barn, False)
        if card in (JACK, JOKER) and spots[marble] < lap:
            for other in range(seats.number * MARBLES):
                if other // MARBLES != colour and spots[other] < lap:
                    apart = SIDE * (other // MARBLES - colour)
                    _copy(spots, afters[count])
                    afters[count, marble] = (spots[other] - apart) % lap
                    afters[count, other] = (spots[marble] + apart) % lap
                    count += 1
    if card in (SEVEN, JOKER):
        count = _sevens(seats, spots, colour, afters, count)
    if card == JOKER:
        for index in range(count - 1, -1, -1):
            if _has_won(seats, afters[index], seat):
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
def _describe(found, seats, spots, hand, gift, got, cards, giving, leader, next_size):
    found[0] = 0
    colours = _colours(seats, spots)
    describe(found, seats, colours, hand, gift, got, cards, giving, leader, next_size)


@njit
def _chance(log_odds):
    return 1 / (1 + np.exp(-log_odds))


@njit
def _choose(
    network, seats, spots, hand, gift, got, cards, giving, leader, next_size, afters, found
):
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
        for move in range(1 if giving else outcomes(seats, spots, 0, hand[index], afters)):
            if _has_won(seats, afters[move], 0):
                _copy(afters[move], spots)
                return index, 1.0, 1.0
            _describe(
                found, seats, afters[move], rest, given, got, cards, giving, leader, next_size
            )
            value = _log_odds(network, found, hidden)
            best, score = max(best, value), value + bonus + NOISE * np.random.random()
            if score > top:
                choice, chosen, top = index, value, score
                _copy(afters[move], chosen_spots)
    _copy(chosen_spots, spots)
    rest = hand[:0] if choice == NO_CARD else np.delete(hand, choice)
    cards[0] = len(rest)
    given = hand[choice : choice + 1] if giving else gift
    _describe(found, seats, spots, rest, given, got, cards, giving, leader, next_size)
    if choice == NO_CARD:
        chosen = best = _log_odds(network, found, hidden)
    return choice, _chance(chosen), _chance(best)


@njit
def _from(seats, seat, items, width=1):
    """The items of each seat, counted from one of them."""
    cut, end = seat % seats.number * width, seats.number * width
    return np.concatenate((items[cut:end], items[:cut], items[end:]))


@njit
def _opening(seats):
    spots = np.full(SPOTS, seats.lap + AT_HOME, np.int8)
    if seats.teams == seats.number:
        spots[::MARBLES] = seats.lap
    return spots


@njit
def _hand_size(round_number, six_again):
    if six_again or round_number == 1:
        return 6 - (round_number - 1) % 5
    return 5 - (round_number - 2) % 4


@njit
def _play_game(network, seats, positions, targets):
    """Describes each position that a seat leaves, sets its target, and returns their number."""
    afters, count = np.empty((MOST_MOVES, SPOTS), np.int8), seats.number
    hidden = np.empty(len(network[1]), np.float32)
    # A seat's position before a deal is written down with `DEAL` added to the seat.
    whose, chosen, best = np.empty(MOST_STEPS, np.int8), np.empty(MOST_STEPS), np.empty(MOST_STEPS)
    spots, stock, none = _opening(seats), CARDS[:0].copy(), CARDS[:0].copy()
    six_again, steps, winner = np.random.random() < 0.2, 0, -1
    for round_number in range(1, MOST_ROUNDS):
        leader, size = round_number % count, _hand_size(round_number, six_again)
        next_size, cards = _hand_size(round_number + 1, six_again), np.zeros(count, np.int64)
        for seat in range(count):
            mine, before = _from(seats, seat, spots, MARBLES), (leader - 1 - seat) % count
            _describe(
                positions[steps], seats, mine, none, none, NO_CARD, cards, False, before, size
            )
            whose[steps] = DEAL + seat
            chosen[steps] = best[steps] = _chance(_log_odds(network, positions[steps], hidden))
            steps += 1
        if len(stock) < count * size:
            stock = np.random.permutation(CARDS)
        hands = [np.sort(stock[seat * size : (seat + 1) * size]) for seat in range(count)]
        stock, gifts = stock[count * size :], [none for _ in range(count)]
        cards[:], got = size, np.full(count, NO_CARD)
        for turn in range(count * (size + 1)):
            seat, giving = (leader + turn) % count, turn < count
            giver = (seat - seats.gives_to) % count
            if turn == count:
                for receiver in range(count):
                    gift = gifts[(receiver - seats.gives_to) % count]
                    hands[receiver] = np.sort(np.concatenate((hands[receiver], gift)))
                    got[receiver] = gift[0]
            if not cards[seat]:
                continue
            mine, hand = _from(seats, seat, spots, MARBLES), hands[seat]
            choice, chosen[steps], best[steps] = _choose(
                network,
                seats,
                mine,
                hand,
                gifts[seat],
                got[seat],
                _from(seats, seat, cards),
                giving,
                (leader - seat) % count,
                next_size,
                afters,
                positions[steps],
            )
            spots = _from(seats, -seat, mine, MARBLES)
            if _has_won(seats, spots, seat):
                winner = seat % seats.teams
                break
            whose[steps] = seat
            steps += 1
            hands[seat] = hand[:0] if choice == NO_CARD else np.delete(hand, choice)
            if giving:
                gifts[seat] = hand[choice : choice + 1]
                continue
            cards[seat] = len(hands[seat])
            if len(gifts[giver]) and (choice == NO_CARD or hand[choice] == gifts[giver][0]):
                gifts[giver] = none
        if winner >= 0:
            break
    _set_targets(seats, whose[:steps], chosen, best, winner, targets)
    return steps


@njit
def _set_targets(seats, whose, chosen, best, winner, targets):
    """TD(lambda) along each seat's own positions. `winner` is a team, or -1 for none.

    A choice passes on the best choice's chance, so that exploring is not held against the past.
    """
    teams = np.arange(seats.number) % seats.teams
    later = (teams == winner) + (winner < 0) / seats.teams
    for step in range(len(whose) - 1, -1, -1):
        seat = whose[step] % DEAL
        if whose[step] == DEAL + seats.number - 1:  # Before a deal all know the same, so pool them.
            pooled = np.bincount(teams, np.maximum(later, 1e-6))
            later = (pooled / pooled.sum())[teams]
        targets[step] = min(max(later[seat], 0), 1)
        later[seat] = best[step] + TRACE * (later[seat] - chosen[step])


@njit(nogil=True)
def play_games(network, seats, seed, wanted):
    """At least `wanted` positions: a row of features each, their targets, and the games played."""
    np.random.seed(seed)
    positions = np.empty((wanted + MOST_STEPS, MOST_FEATURES), np.int16)
    targets, steps, games = np.empty(wanted + MOST_STEPS, np.float32), 0, 0
    while steps < wanted:
        steps += _play_game(network, seats, positions[steps:], targets[steps:])
        games += 1
    return positions[:steps], targets[:steps], games
