"""What a player, or chance, can do. Nothing is validated here: see `referee` and `game`."""

from dataclasses import dataclass
from typing import NamedTuple

from dog_engine.board import Place
from dog_engine.cards import JOKER, RANK_THAT_RUNS, Card, Cards
from dog_engine.tuple_equality import distinct


@distinct
class Start(NamedTuple):
    """Bring a marble of this colour from home onto its start."""

    seat: int


@distinct
class Run(NamedTuple):
    """Move the marble on `place`. Negative steps go backwards; with `barn` it ends in the barn."""

    seat: int
    place: Place
    steps: int
    barn: bool


@distinct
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


@distinct
class Play(NamedTuple):
    card: Card
    move: Move

    @property
    def rank(self) -> Card:
        return rank_needed(self.move) if self.card is JOKER else self.card


@distinct
class Give(NamedTuple):
    card: Card


@dataclass(frozen=True, slots=True)
class Fold:
    """Rule 7: lay down a hand of which nothing can be played."""


Action = Play | Give | Fold


@distinct
class Shuffle(NamedTuple):
    """The discards in their new order. Recording it keeps randomness out of the engine."""

    cards: Cards


@distinct
class Redeal(NamedTuple):
    """The whole deck in a new order, for a new host to deal the interrupted round again."""

    round: int
    cards: Cards


@distinct
class ShownHands(NamedTuple):
    """Stands for a deal and an exchange that were lost with their host.

    It has the cards that each seat went on to play or fold: fewer than were dealt, if the round
    was cut short.
    """

    round: int
    hands: tuple[Cards, ...]
    reshuffled: bool  # Whether the discards went under the stock before this deal.
