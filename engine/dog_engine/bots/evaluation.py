"""What a board is worth to a pair, by tables of weights fitted in self-play.

Worth is a sum of terms, each a cell of a table times an amount, and is measured in log-odds of
winning: bringing a marble out is about 0.15, and one in the barn twice that. This module and
`hound` say which terms there are. `scripts/tune_bots.py` finds the weights.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from math import exp, sqrt
from pathlib import Path

from dog_engine.board import (
    BARN,
    FRESH,
    FULL_BARN,
    LANE_OF,
    MARBLES,
    Board,
    barn_count,
    colour_moved,
    lane,
    places,
    steps_to_start,
)
from dog_engine.bots.threats import blockades, threats
from dog_engine.variant import Rules

Term = tuple[str, int, int, float]  # Table, row, column, amount.
Weights = dict[str, list[list[float]]]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LAP = 64  # The tables were fitted at a table of four.


class Evaluator:
    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        seats = range(rules.seats)
        self._rivals = [[n for n, _ in rules.pairs() if n not in rules.pair(s)] for s in seats]
        self._spots = [[_spot(rules, s, place) for place in range(FRESH + 1)] for s in seats]
        # A search meets the same few ways for one colour to stand, over and over.
        self._standing = [lru_cache(4096)(partial(self._stand, seat)) for seat in seats]

    def weigh(self, terms: Iterable[Term]) -> float:
        weights, total = self.weights, 0.0
        for table, row, column, amount in terms:
            total += weights[table][row][column] * amount
        return total

    def worth(self, board: Board, seat: int) -> float:
        """How far a seat's pair has come, as if it were alone on the board."""
        partner = self.rules.partner(seat)
        own, stage = self._standing[seat](board & LANE_OF[seat])
        other, other_stage = self._standing[partner](board & LANE_OF[partner])
        return own + other + self.weights["pair"][stage][other_stage]

    def lead(self, board: Board, seat: int) -> float:
        """How far a seat's pair is ahead of the average other pair."""
        rivals, lead = self._rivals[seat], self.worth(board, seat)
        for rival in rivals:
            lead -= self.worth(board, rival) / len(rivals)
        return lead

    def gains(self, board: Board, seat: int, afters: Iterable[Board]) -> list[float]:
        """What each of a seat's moves adds to its lead. Searches spend their time here."""
        colour = colour_moved(self.rules, board, seat)
        partner = self.rules.partner(colour)
        standing, own = self._standing[colour], LANE_OF[colour]
        pair = self.weights["pair"][self._standing[partner](board & LANE_OF[partner])[1]]
        worth, stage = standing(board & own)
        before, others = worth + pair[stage], board | own
        gains, lead = [], None
        for after in afters:
            if after | own == others:  # Most moves leave the other colours alone.
                worth, stage = standing(after & own)
                gains.append(worth + pair[stage] - before)
            else:
                lead = self.lead(board, seat) if lead is None else lead
                gains.append(self.lead(after, seat) - lead)
        return gains

    def tension(self, when: str, board: Board, seat: int, cards: Sequence[int]) -> Iterator[Term]:
        """The terms for marbles that threaten or block each other, given everyone's card count."""
        for row, column, victim, without in threats(self.rules, board, seat, cards):
            standing, own = self._standing[victim], LANE_OF[victim]
            stake = standing(board & own)[0] - standing(without & own)[0]
            share = 1 if victim in self.rules.pair(seat) else 1 / len(self._rivals[seat])
            yield f"{when} threat", row, column, stake * share
        for row, column in blockades(self.rules, board, seat, cards):
            yield f"{when} blockade", row, column, 1.0

    def deal_terms(self, board: Board, leader: int) -> Iterator[Term]:
        """What counts for the leader's pair before a deal, beside its lead."""
        yield "deal", 0, 0, 1.0
        yield from self.tension("deal", board, leader, (1,) * self.rules.seats)

    def chance_at_deal(self, board: Board, seat: int, leader: int) -> float:
        """The chance that a seat's pair wins, when nobody holds a card."""
        if self.rules.seats == 4:
            edge = self.weigh(self.deal_terms(board, leader))
            edge = edge if leader in self.rules.pair(seat) else -edge
        else:  # The leader's edge would not say which of two other pairs pays for it.
            edge = self.weigh(self.deal_terms(board, seat))
        own, scale = self.worth(board, seat) + edge, urgency(self.rules, board)
        return 1 / (1 + sum(exp(scale * (self.worth(board, n) - own)) for n in self._rivals[seat]))

    def litter(self, board: Board, seat: int) -> tuple[int, list[int], int]:
        """One colour as the tables see it.

        That is a bit for each barn field taken, each other marble's steps to its start, the nearest
        first, and a stage: two for each marble in the barn, and one for having any on the track.
        """
        barn, spot = lane(board, seat) >> BARN[0], self._spots[seat]
        spots = [spot[place] for place in places(board & ~FULL_BARN[seat], seat)]
        spots.sort()
        return barn, spots, 2 * barn.bit_count() + bool(spots)

    def _stand(self, seat: int, board: Board) -> tuple[float, int]:
        """A marble's worth goes by the barn fields taken, as they decide what still fits in."""
        barn, spots, stage = self.litter(board, seat)
        worth, row = self.weights["barn"][barn][len(spots)], self.weights["front"][barn]
        for spot in spots:
            worth += row[spot]
            row = self.weights["behind"][barn]
        return worth, stage


@cache
def judge_for(seats: int) -> Evaluator:
    return Evaluator(Rules(seats), json.loads(WEIGHTS_FILE.read_text("utf-8")))


def urgency(rules: Rules, board: Board) -> float:
    """The same lead counts for more as the barns fill, with less time left for luck to turn."""
    inside = sum(barn_count(board, seat) for seat in range(rules.seats))
    return 1 / sqrt(1 - 0.8 * inside / (MARBLES * rules.seats))


def _spot(rules: Rules, seat: int, place: int) -> int:
    """Steps to the own start. A longer lap is squeezed in the middle, where counts matter least."""
    steps, near, just_out = steps_to_start(rules, seat, place), 16, 8
    if steps <= near:
        return steps
    if steps >= rules.fields - just_out:
        return steps - rules.fields + LAP
    return near + (steps - near) * (LAP - near - just_out) // (rules.fields - near - just_out)
