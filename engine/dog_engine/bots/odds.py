"""Counting cards: how likely a rival is to hold one that reaches a given place."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from dog_engine.actions import Run
from dog_engine.board import (
    ALL_FRESH,
    BARN,
    FRESH,
    LANE_OF,
    Board,
    Place,
    at_home,
    bit,
    colour_moved,
    in_barn,
    places,
    start_field,
)
from dog_engine.cards import DECK, JOKER, RANK_THAT_RUNS, SEVEN, STARTERS, Card
from dog_engine.routes import path, run_route
from dog_engine.seven import SEVEN_STEPS
from dog_engine.variant import Rules
from dog_engine.view import SeatView

_DECK = Counter(DECK)
_NONE: frozenset[Card] = frozenset()


class Odds:
    """What one seat can tell from its own hand and the discards."""

    def __init__(self, view: SeatView) -> None:
        self._unseen = _DECK - Counter((*view.hand, *view.discards))
        self._total = max(1, self._unseen.total())

    def of_holding(self, cards: Iterable[Card], hand_size: int) -> float:
        """The chance that a hidden hand has one of these cards."""
        share = sum(self._unseen[card] for card in cards) / self._total
        return 1 - (1 - share) ** hand_size


def cards_catching(rules: Rules, board: Board, seat: int, field: Place) -> frozenset[Card]:
    """The cards with which a seat could catch a marble that stands on this field."""
    return _reach_of(rules, board, seat).get(field, _NONE)


def cards_entering(rules: Rules, board: Board, seat: int) -> frozenset[Card]:
    """The cards with which a seat could bring a marble into the barn."""
    return _reach_of(rules, board, seat).get(BARN[0], _NONE)


def _reach_of(rules: Rules, board: Board, seat: int) -> dict[Place, frozenset[Card]]:
    colour = colour_moved(rules, board, seat)
    return _reach(rules.fields, board & (LANE_OF[colour] | ALL_FRESH), colour)


@lru_cache(1024)
def _reach(fields: int, board: Board, colour: int) -> dict[Place, frozenset[Card]]:
    """The cards for each field. The barn's first field stands for all of it."""
    found: dict[Place, frozenset[Card]] = {}
    if at_home(board, colour) and not board & bit(colour, FRESH):
        found[start_field(colour)] = STARTERS
    runners = [place for place in places(board, colour) if not in_barn(place)]
    for place in runners:
        for steps in (*RANK_THAT_RUNS, SEVEN_STEPS):
            for barn in (False, True):
                run = Run(colour, place, steps, barn)
                route = run_route(fields, run, False)
                if route and not board & route.barred_by:
                    cards = {JOKER, RANK_THAT_RUNS.get(steps, SEVEN)}
                    if 0 < steps < SEVEN_STEPS and (len(runners) > 1 or not barn):
                        cards.add(SEVEN)
                    end = min(path(fields, run)[-1], BARN[0])
                    found[end] = found.get(end, _NONE) | cards
    return found
