"""Guessing the hidden hands, and playing the round out on a guess."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from dog_engine.actions import Give
from dog_engine.board import Board, full_barns, has_won
from dog_engine.bots.estimates import chance_after_round
from dog_engine.bots.hound import Candidate
from dog_engine.bots.playout_policy import PlayoutPolicy
from dog_engine.bots.pup import pup_gift
from dog_engine.cards import DECK, Card, Cards, in_order, without
from dog_engine.game import Phase
from dog_engine.view import SeatView

Hands = list[Cards]
_PLAYOUT_COST = 60  # In moves weighed, on top of the policy's work.


class Playouts:
    """Make one for each decision."""

    def __init__(self, view: SeatView, chance: Random) -> None:
        assert view.seat is not None
        self.view, self.seat, self.rules = view, view.seat, view.rules
        self._policy, self._playouts = PlayoutPolicy(view.rules), 0
        self._guesses = guesses(view, chance)
        self._full_barns = [full_barns(view.rules, seat) for seat in range(view.rules.seats)]
        self._chances: dict[Board, float] = {}

    @property
    def work(self) -> int:
        """A count that grows with the time taken."""
        return self._policy.work + _PLAYOUT_COST * self._playouts

    def compare(self, candidates: list[Candidate]) -> list[float]:
        """Each candidate's chance of winning on one guess. Sharing it cancels most of the luck."""
        hands = next(self._guesses)
        return [self._play_out(candidate, hands.copy()) for candidate in candidates]

    def _play_out(self, candidate: Candidate, hands: Hands) -> float:
        view, rules, board, turn = self.view, self.rules, candidate.board, self.seat
        self._playouts += 1
        hands[turn] = without(hands[turn], candidate.action.card)
        if isinstance(candidate.action, Give):
            self._exchange(board, hands, candidate.action.card)
            turn = view.leader - 1
        won = has_won(rules, board, self.seat)
        while not won and any(hands):
            turn = (turn + 1) % rules.seats
            if hands[turn]:
                board, hands[turn] = self._policy.turn(board, turn, hands[turn])
                won = board & self._full_barns[turn] == self._full_barns[turn]
        if won:
            return float(has_won(rules, board, self.seat))
        if board not in self._chances:
            self._chances[board] = chance_after_round(
                rules, board, self.seat, view.round, view.leader
            )
        return self._chances[board]

    def _exchange(self, board: Board, hands: Hands, my_gift: Card) -> None:
        gifts = {self.seat: my_gift}
        for seat, hand in enumerate(hands):
            if hand and seat != self.seat:
                gifts[seat] = pup_gift(self.rules, board, seat, hand)
                hands[seat] = without(hand, gifts[seat])
        for seat, gift in gifts.items():
            receiver = self.rules.gift_to(seat)
            hands[receiver] = in_order((*hands[receiver], gift))


def guesses(view: SeatView, chance: Random) -> Iterator[Hands]:
    """Endless hands that fit the discards, the card counts (and so the folds) and my own gift.

    One shuffle serves several guesses, turned a little further for each. So every seat holds each
    unseen card about equally often, which takes out much of the noise.
    """
    assert view.seat is not None
    known: Hands = [()] * view.rules.seats
    known[view.seat], receiver = view.hand, view.rules.gift_to(view.seat)
    if view.gift and view.phase is Phase.PLAY and view.hand_sizes[receiver]:
        known[receiver] = (view.gift,)
    missing = [size - len(hand) for size, hand in zip(view.hand_sizes, known, strict=True)]
    rest = Counter(DECK) - Counter(card for hand in known for card in hand)
    unseen = list((rest - Counter(view.discards)).elements())
    if len(unseen) < max(1, sum(missing)):  # A question to `advise` may not add up.
        unseen = list(rest.elements())
    while True:
        pile = chance.sample(unseen, len(unseen)) * 2
        for start in range(0, len(unseen), max(1, *missing)):
            hands = []
            for held, count in zip(known, missing, strict=True):
                hands.append(in_order((*held, *pile[start : start + count])))
                start += count
            yield hands
