"""How everyone plays in a playout.

A seat wins if one card does it. Otherwise it makes the move that gains most at once, counting in a
way into the barn that the move leaves for its other cards. That assumes no particular opponent,
and is quick enough to be done thousands of times for one decision.
"""

from functools import cache, lru_cache
from math import inf

from dog_engine.board import (
    BARN,
    FULL_BARN,
    LANE_OF,
    Board,
    Place,
    bit,
    colour_moved,
    full_barns,
    places,
    steps_to_start,
)
from dog_engine.bots.evaluation import Evaluator, evaluator_for
from dog_engine.bots.features import BACK, CARD_NUMBER, FARTHEST, distances
from dog_engine.bots.planner import for_lookahead
from dog_engine.bots.pup import KEEP_VALUE
from dog_engine.cards import Card, Cards, without
from dog_engine.movegen import outcomes
from dog_engine.variant import Rules

MOVES_PER_CARD = 3
# How much of its gain a way in counts for: with one card, with several, and after 4 back.
WAY_IN_SHARES = (0.7, 0.55, 0.5)
# What a card is worth unplayed, so that a joker is not spent on what a 5 can do.
_VALUE_IN_HAND = {card: 0.007 * worth for card, worth in KEEP_VALUE.items()}
_LISTING_COST = 4  # Work is counted in moves weighed, and listing a card's moves costs this too.
_WIDTH = BACK + FARTHEST + 1  # The three kinds of way lie side by side in one set of distances.

# The distances that would do, and what each way is worth, the best first.
_WaysIn = tuple[int, tuple[tuple[float, int], ...]]


class PlayoutPolicy:
    """Make one for each decision: it caches the best moves for each board, seat and card."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.evaluator = for_lookahead(rules), evaluator_for(rules)
        self.work = 0
        self._full_barns = [full_barns(rules, seat) for seat in range(rules.seats)]
        self._moves: dict[tuple[Board, int, Card], list[tuple[float, Board, _WaysIn]]] = {}

    def turn(self, board: Board, seat: int, hand: Cards) -> tuple[Board, Cards]:
        """The board and the hand after a seat's move or fold."""
        best, choice = -inf, (board, hand[:0])
        for card, rest, reach in _ways_to_spend(hand):
            if (moves := self._moves.get((board, seat, card))) is None:
                moves = self._moves[board, seat, card] = self._best_moves(board, seat, card)
            for gain, after, (wanted, ways) in moves:
                if reach & wanted:
                    gain += next(worth for worth, distance in ways if reach & distance)
                if gain > best:
                    best, choice = gain, (after, rest)
        return choice

    def _best_moves(
        self, board: Board, seat: int, card: Card
    ) -> list[tuple[float, Board, _WaysIn]]:
        afters = outcomes(self.rules, board, seat, card)
        self.work += _LISTING_COST + len(afters)
        if not afters:
            return []
        won = self._full_barns[seat]
        for after in afters:
            if after & won == won:
                return [(inf, after, (0, ()))]
        evaluator, colour = self.evaluator, colour_moved(self.rules, board, seat)
        ranked = sorted(zip(evaluator.gains(board, seat, afters), afters, strict=True))
        own, spent = LANE_OF[colour], _VALUE_IN_HAND[card]
        return [
            (gain - spent, after, _ways_in(evaluator, colour, after & own))
            for gain, after in ranked[-MOVES_PER_CARD:]
        ]


@lru_cache(8192)
def _ways_to_spend(hand: Cards) -> tuple[tuple[Card, Cards, int], ...]:
    """Each card, the cards that it leaves, and how far those can run one marble."""
    return tuple((card, rest := without(hand, card), _reach(rest)) for card in dict.fromkeys(hand))


@lru_cache(8192)
def _reach(hand: Cards) -> int:
    one, _, some, _, back, _ = distances(tuple(sorted(map(CARD_NUMBER.__getitem__, hand))), True)
    return one | some << _WIDTH | back << 2 * _WIDTH


@lru_cache(8192)
def _ways_in(evaluator: Evaluator, colour: int, board: Board) -> _WaysIn:
    """For a board with one colour alone on it."""
    barn, ways = board & FULL_BARN[colour], []
    for place in places(board ^ barn, colour):
        ways += _marbles_ways_in(evaluator, colour, barn, place)
    return sum({distance for _, distance in ways}), tuple(sorted(ways, reverse=True))


@cache
def _marbles_ways_in(
    evaluator: Evaluator, colour: int, barn: Board, place: Place
) -> list[tuple[float, int]]:
    steps, ways = steps_to_start(evaluator.rules, colour, place), []
    after_back = steps + BACK - evaluator.rules.fields
    for depth, field in enumerate(BARN, 1):
        if barn & bit(colour, field) or (steps + depth > FARTHEST and after_back < 0):
            break
        (gain,) = evaluator.gains(barn | bit(colour, place), colour, [barn | bit(colour, field)])
        for kind in (0, 1) if after_back < 0 else (2,):
            distance = depth + (steps if after_back < 0 else after_back)
            ways.append((WAY_IN_SHARES[kind] * gain, 1 << kind * _WIDTH + BACK + distance))
    return ways
