"""What a player can do. These are wishes: `referee` and `game` say whether one is legal."""

from dataclasses import dataclass
from typing import NamedTuple

from dog_engine.board import Place
from dog_engine.cards import JOKER, RANK_THAT_RUNS, Card, Cards


class Start(NamedTuple):
    """Bring a marble of this colour from home onto its start."""

    seat: int


class Run(NamedTuple):
    """Move the marble on `place`. Negative steps go backwards; with `barn` it ends in the barn."""

    seat: int
    place: Place
    steps: int
    barn: bool


class Swap(NamedTuple):
    seat: int
    place: Place
    other_seat: int
    other_place: Place


Part = Start | Run | Swap
# Only a 7 has several parts, in the order played. Only an idle Jack has none.
Move = tuple[Part, ...]


def rank_needed(move: Move) -> Card:
    """The card that a move calls for, and so the one that a joker stands for."""
    match move:
        case (Start(),):
            return Card.KING
        case (Swap(),) | ():
            return Card.JACK
        case (Run(steps=steps),) if steps in RANK_THAT_RUNS:
            return RANK_THAT_RUNS[steps]
    return Card.SEVEN


class Play(NamedTuple):
    card: Card
    move: Move

    @property
    def rank(self) -> Card:
        return rank_needed(self.move) if self.card is JOKER else self.card


class Give(NamedTuple):
    card: Card


@dataclass(frozen=True, slots=True)
class Fold:
    """Rule 7: lay down a hand of which nothing can be played."""


Action = Play | Give | Fold


class Shuffle(NamedTuple):
    """Chance's move: the discards in their new order. It keeps randomness out of the engine."""

    cards: Cards
