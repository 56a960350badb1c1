"""Guessing the hidden hands, and playing the round out on a guess.

Everyone in a playout, friend or rival, wins if one card does it, and otherwise makes the move that
gains most at once. That assumes no particular opponent, and is quick enough to be done hundreds of
times for one decision.
"""

from collections import Counter
from math import inf
from random import Random

from dog_engine.actions import Give
from dog_engine.board import Board, full_barns, has_won
from dog_engine.bots.estimates import chance_after_round
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.hound import Candidate
from dog_engine.bots.planner import for_lookahead
from dog_engine.bots.pup import KEEP_VALUE, pup_gift
from dog_engine.cards import DECK, Card, Cards, without
from dog_engine.game import Phase
from dog_engine.movegen import outcomes
from dog_engine.view import SeatView

Hands = list[Cards]
# What a card is worth unplayed, so that a joker is not spent on what a 5 can do.
_VALUE_IN_HAND = {card: 0.007 * worth for card, worth in KEEP_VALUE.items()}
# Work is counted in moves weighed. Listing a card's moves, and a playout, cost this much on top.
_LISTING_COST, _PLAYOUT_COST = 4, 30


class Playouts:
    """Make one for each decision: it caches the best move for each board, seat and card."""

    def __init__(self, view: SeatView, chance: Random) -> None:
        assert view.seat is not None
        self.view, self.seat, self.chance = view, view.seat, chance
        self.evaluator = evaluator_for(view.rules)
        self.rules = for_lookahead(view.rules)
        self._full_barns = [full_barns(view.rules, seat) for seat in range(view.rules.seats)]
        self.work = 0  # A count that grows with the time taken.
        self._best_moves: dict[tuple[Board, int, Card], tuple[float, Board]] = {}
        receiver = view.rules.gift_to(view.seat)
        self._known: Hands = [()] * view.rules.seats
        self._known[view.seat] = view.hand
        if view.gift and view.phase is Phase.PLAY and view.hand_sizes[receiver]:
            self._known[receiver] = (view.gift,)
        rest = Counter(DECK) - Counter(card for hand in self._known for card in hand)
        self._unseen = list((rest - Counter(view.discards)).elements())
        self._missing = [
            size - len(hand) for size, hand in zip(view.hand_sizes, self._known, strict=True)
        ]
        if len(self._unseen) < sum(self._missing):  # A question to `advise` may not add up.
            self._unseen = list(rest.elements())

    def compare(self, candidates: list[Candidate]) -> list[float]:
        """Each candidate's chance of winning on one guess. Sharing it cancels most of the luck."""
        hands = self.guess()
        return [self._play_out(candidate, hands.copy()) for candidate in candidates]

    def guess(self) -> Hands:
        """Hands that fit the discards, the card counts (and so the folds) and my own gift."""
        drawn, hands = self.chance.sample(self._unseen, sum(self._missing)), []
        for known, missing in zip(self._known, self._missing, strict=True):
            hands.append(known + tuple(drawn[:missing]))
            del drawn[:missing]
        return hands

    def _play_out(self, candidate: Candidate, hands: Hands) -> float:
        rules, board, turn = self.rules, candidate.board, self.seat
        hands[turn] = without(hands[turn], candidate.action.card)
        if isinstance(candidate.action, Give):
            self._exchange(board, hands, candidate.action.card)
            turn = self.view.leader - 1
        won = has_won(rules, board, self.seat)
        while not won and any(hands):
            turn = (turn + 1) % rules.seats
            if hands[turn]:
                board, hands[turn] = self._turn(board, turn, hands[turn])
                won = has_won(rules, board, turn)
        self.work += _PLAYOUT_COST
        if won:
            return float(has_won(rules, board, self.seat))
        return chance_after_round(rules, board, self.seat, self.view.round, self.view.leader)

    def _exchange(self, board: Board, hands: Hands, my_gift: Card) -> None:
        gifts = {self.seat: my_gift}
        for seat, hand in enumerate(hands):
            if hand and seat != self.seat:
                gifts[seat] = pup_gift(self.rules, board, seat, hand)
                hands[seat] = without(hand, gifts[seat])
        for seat, gift in gifts.items():
            hands[self.rules.gift_to(seat)] += (gift,)

    def _turn(self, board: Board, seat: int, hand: Cards) -> tuple[Board, Cards]:
        best, choice = -inf, None
        for card in hand:
            key = board, seat, card
            if not (move := self._best_moves.get(key)):
                move = self._best_moves[key] = self._best_move(board, seat, card)
            gain, after = move
            if gain > best:
                best, choice = gain, (after, card)
        return (choice[0], without(hand, choice[1])) if choice else (board, ())

    def _best_move(self, board: Board, seat: int, card: Card) -> tuple[float, Board]:
        afters = outcomes(self.rules, board, seat, card)
        self.work += _LISTING_COST + len(afters)
        if not afters:
            return -inf, board
        won = self._full_barns[seat]
        for after in afters:
            if after & won == won:
                return inf, after
        gains = self.evaluator.gains(board, seat, afters)
        best = max(gains)
        return best - _VALUE_IN_HAND[card], [*afters][gains.index(best)]
