"""Wins that need no luck: with one card, or with a whole hand once nobody else holds any.

The search tries every order of the cards and every move. It skips a position only when
`finish_bound` proves that the cards left cannot finish the game from there.
"""

from dog_engine.actions import Play
from dog_engine.board import (
    Board,
    has_won,
)
from dog_engine.bots.finish_bound import spare_steps
from dog_engine.cards import Card, Cards, without
from dog_engine.movegen import outcomes
from dog_engine.variant import Rules
from dog_engine.view import SeatView

# The search gives up after weighing this many moves, so that a bot never keeps a table waiting.
SEARCH_LIMIT = 300_000

Line = tuple[Play, ...]


def forced_win(view: SeatView) -> Line:
    """Plays that win this round whatever the others do, in their order. Empty if there are none."""
    assert view.seat is not None
    rules, board, seat = view.rules, view.board, view.seat
    for card in dict.fromkeys(view.hand):
        if line := winning_line(rules, board, seat, (card,)):
            return line
    if not plays_alone(view):
        return ()
    return winning_line(rules, board, seat, view.hand) or ()


def plays_alone(view: SeatView) -> bool:
    """Whether nobody else holds a card."""
    return not any(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)


def winning_line(rules: Rules, board: Board, seat: int, hand: Cards) -> Line | None:
    """Plays from the hand that win if nobody moves in between.

    It is empty if there are none, and None if the search gave up.
    """
    if spare_steps(rules, board, seat, hand) is None:
        return ()
    search = _Search(rules, seat)
    return search.line(board, hand) or (() if search.work < SEARCH_LIMIT else None)


def timely_gifts(view: SeatView) -> list[Card]:
    """The gifts that leave a card that would win at once with whoever should hold it.

    Within a team that is whoever plays first. An opponent should not get one at all. While no
    card would win, this is the whole hand.
    """
    assert view.seat is not None
    rules, seat, receiver = view.rules, view.seat, view.rules.gift_to(view.seat)
    mine, theirs = winning_cards(view, seat), winning_cards(view, receiver)

    def harm(gift: Card) -> tuple[bool, ...]:
        i_win, they_win = any(card in mine for card in without(view.hand, gift)), gift in theirs
        if receiver in rules.team(seat):
            first, second = (i_win, they_win) if plays_before(view, receiver) else (they_win, i_win)
            return not first, not (first or second)
        return they_win and not (i_win and plays_before(view, receiver)), not i_win, they_win

    least = min(map(harm, view.hand))
    return [card for card in dict.fromkeys(view.hand) if harm(card) == least]


def winning_cards(view: SeatView, seat: int) -> Cards:
    """Those of my cards with which a seat would win at once, as the board stands."""
    cards = dict.fromkeys(view.hand)
    return tuple(card for card in cards if winning_line(view.rules, view.board, seat, (card,)))


def plays_before(view: SeatView, other: int) -> bool:
    """Whether my first turn of the round comes before that of another seat."""
    assert view.seat is not None
    return (view.seat - view.leader) % view.rules.seats < (other - view.leader) % view.rules.seats


class _Search:
    """Depth first, trying first the moves that leave the most steps to spare."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.seat = rules, seat
        self.work = 0  # Moves weighed.
        self._seen: set[tuple[Board, Cards]] = set()

    def line(self, board: Board, hand: Cards) -> Line:
        rules, seat, promising = self.rules, self.seat, []
        for card in dict.fromkeys(hand):
            rest = without(hand, card)
            moves = outcomes(rules, board, seat, card)
            self.work += len(moves)
            for after, move in moves.items():
                if has_won(rules, after, seat):
                    return (Play(card, move),)
                if rest and (after, rest) not in self._seen:
                    self._seen.add((after, rest))
                    if (spare := spare_steps(rules, after, seat, rest)) is not None:
                        promising.append((spare, Play(card, move), after, rest))
        for _, play, after, rest in sorted(promising, key=lambda each: -each[0]):
            if self.work < SEARCH_LIMIT and (line := self.line(after, rest)):
                return (play, *line)
        return ()
