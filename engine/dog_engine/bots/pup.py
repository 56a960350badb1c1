"""`pup` looks one card ahead, and never changes: other bots are measured by it."""

from functools import lru_cache
from random import Random

from dog_engine.actions import Action, Give, Play
from dog_engine.board import (
    FRESH,
    Board,
    Place,
    finished,
    has_marble_on_track,
    in_barn,
    lane,
    places_in,
    steps_to_start,
)
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, Card, Cards, in_order
from dog_engine.game import Phase
from dog_engine.movegen import outcomes
from dog_engine.notation import position_text
from dog_engine.variant import Rules
from dog_engine.view import SeatView, legal_actions

KEEP_VALUE = dict.fromkeys(Card, 0) | {
    JOKER: 14,
    Card.ACE: 7,
    Card.KING: 6,
    Card.FOUR: 5,
    SEVEN: 5,
    JACK: 3,
}


def pup(view: SeatView, chance: Random) -> Action:
    rules, board, seat = view.rules, view.board, view.seat
    assert seat is not None
    hand = in_order(view.hand)
    if view.phase is Phase.GIVE:
        return Give(pup_gift(rules, board, seat, hand))
    scored = [
        (_lead(rules, after, seat) - KEEP_VALUE[card], card, after, move)
        for card in dict.fromkeys(hand)
        for after, move in outcomes(rules, board, seat, card).items()
    ]
    if not scored:
        return legal_actions(view)[0]  # An idle Jack, where allowed, keeps the rest of the hand.
    top, first, _, _ = max(scored, key=lambda entry: entry[0])
    tied = {after: move for score, card, after, move in scored if (score, card) == (top, first)}
    return Play(first, tied[min(tied, key=lambda after: position_text(rules, after))])


def pup_gift(rules: Rules, board: Board, seat: int, hand: Cards) -> Card:
    starters = spare_starters(rules, board, seat, hand)
    return starters[0] if starters else min(hand, key=KEEP_VALUE.__getitem__)


def is_stuck(board: Board, seat: int) -> bool:
    """Whether only a start card gets this seat going."""
    return not finished(board, seat) and not has_marble_on_track(board, seat)


def spare_starters(rules: Rules, board: Board, seat: int, hand: Cards) -> list[Card]:
    """The start cards to spare as a gift for a team-mate who is stuck, the cheapest first."""
    spare = sum(card in STARTERS for card in hand) > is_stuck(board, seat)
    receiver = rules.gift_to(seat)
    if spare and receiver in rules.team(seat) and is_stuck(board, receiver):
        return [card for card in (Card.KING, Card.ACE, JOKER) if card in hand]
    return []


def _lead(rules: Rules, board: Board, seat: int) -> int:
    team, lead = rules.team(seat), 0
    for colour in range(rules.seats):
        worth = _colour_worth(rules.seats, colour, lane(board, colour))
        lead += worth if colour in team else -worth
    return lead


@lru_cache(4096)
def _colour_worth(seats: int, colour: int, marbles: int) -> int:
    rules = Rules(seats)
    return sum(_worth(rules, colour, place) for place in places_in(marbles))


def _worth(rules: Rules, colour: int, place: Place) -> int:
    if in_barn(place):
        return 40 + rules.fields + 3 * (place - FRESH)
    return 20 + rules.fields - steps_to_start(rules, colour, place)
