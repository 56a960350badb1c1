"""Luck with the cards: what a hand adds to the chance of winning, against the average hand.

The average is over hands that could have been dealt to that seat on that board. So luck comes to
nothing in the long run however well or badly a seat plays.
"""

from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from dog_engine.bots.estimates import estimated_choices
from dog_engine.cards import Cards, in_order
from dog_engine.game import Game
from dog_engine.tuple_equality import distinct
from dog_engine.view import view_of

OTHER_HANDS = 16


@distinct
class Luck(NamedTuple):
    value: float
    variance: float  # Of the value, over the hands that might have come.


def luck_of_deal(game: Game, seat: int, chance: Random) -> Luck:
    """The game must have just been dealt."""
    view = view_of(game, seat)

    def worth(hand: Cards) -> float:
        return estimated_choices(view._replace(hand=in_order(hand)))[0].score

    pile = sum(game.hands, game.stock)
    others = [worth(tuple(chance.sample(pile, len(view.hand)))) for _ in range(OTHER_HANDS)]
    return Luck(worth(view.hand) - fmean(others), variance(others))
