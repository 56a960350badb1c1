"""The cards and what each is good for. Suits mean nothing in Dog, so a card is only a rank."""

from collections.abc import Iterable
from enum import StrEnum


class Card(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    JOKER = "W"


Cards = tuple[Card, ...]

SEVEN, JACK, JOKER = Card.SEVEN, Card.JACK, Card.JOKER
RANKS: Cards = tuple(card for card in Card if card is not JOKER)
DECK: Cards = tuple(rank for rank in RANKS for _ in range(8)) + (JOKER,) * 6
STARTERS = frozenset({Card.ACE, Card.KING, JOKER})

# How far a card runs one marble, leaping over others. A 7 does not leap, and a Jack does not run.
STEPS: dict[Card, tuple[int, ...]] = {
    Card.ACE: (1, 11),
    Card.TWO: (2,),
    Card.THREE: (3,),
    Card.FOUR: (4, -4),
    Card.FIVE: (5,),
    Card.SIX: (6,),
    Card.SEVEN: (),
    Card.EIGHT: (8,),
    Card.NINE: (9,),
    Card.TEN: (10,),
    Card.JACK: (),
    Card.QUEEN: (12,),
    Card.KING: (13,),
}
RANK_THAT_RUNS = {steps: rank for rank, choices in STEPS.items() for steps in choices}
STEPS[JOKER] = tuple(RANK_THAT_RUNS)
LONGEST_RUN = max(RANK_THAT_RUNS)

_ORDER = {card: index for index, card in enumerate(Card)}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
