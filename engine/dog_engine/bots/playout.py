"""Guessing the hidden hands, and playing the round out on a guess."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random

from dog_engine.actions import Give, Play
from dog_engine.board import Board, full_barns, has_won
from dog_engine.bots.estimates import chance_after_round
from dog_engine.bots.hound import Candidate
from dog_engine.bots.outlook import outlook, shortest_way_in
from dog_engine.bots.playout_policy import PlayoutPolicy
from dog_engine.bots.pup import pup_gift
from dog_engine.cards import DECK, JACK, Card, Cards, in_order, without
from dog_engine.game import Phase
from dog_engine.illegal_move import IllegalMove
from dog_engine.referee import walk
from dog_engine.view import SeatView

Hands = list[Cards]
Turn = tuple[int, Board]  # A seat, and the board after its move or fold.
_PLAYOUT_COST = 60  # In moves weighed, on top of the policy's work.


class Playouts:
    """Make one for each decision.

    The policy may spoil a way into the barn, for instance by starting a dog in front of the door.
    That is too crude to judge a person by. With `keeps_to_plan`, my seat follows the way in that
    its cards have, for as long as nobody upsets it.
    """

    def __init__(self, view: SeatView, chance: Random, *, keeps_to_plan: bool = False) -> None:
        assert view.seat is not None
        self.view, self.seat, self.rules = view, view.seat, view.rules
        self._policy, self._playouts = PlayoutPolicy(view.rules), 0
        self._guesses = guesses(view, chance)
        self._full_barns = [full_barns(view.rules, seat) for seat in range(view.rules.seats)]
        self._chances: dict[Board, float] = {}
        self._plan_after = cache(self._way_in) if keeps_to_plan else lambda _: ()

    @property
    def work(self) -> int:
        """A count that grows with the time taken."""
        return self._policy.work + _PLAYOUT_COST * self._playouts

    def compare(self, candidates: list[Candidate]) -> list[float]:
        """Each candidate's chance of winning on one guess. Sharing it cancels most of the luck."""
        hands = next(self._guesses)
        return [self._play_out(candidate, hands.copy()) for candidate in candidates]

    def courses(self, candidates: list[Candidate]) -> list[list[Turn]]:
        """How the rest of the round goes after each candidate, on one guess."""
        hands = next(self._guesses)
        return [[*self._turns(candidate, hands.copy())] for candidate in candidates]

    def _turns(self, candidate: Candidate, hands: Hands) -> Iterator[Turn]:
        """The candidate comes first."""
        view, rules, board, turn = self.view, self.rules, candidate.board, self.seat
        self._playouts += 1
        hands[turn] = without(hands[turn], candidate.action.card)
        yield turn, board
        if isinstance(candidate.action, Give):
            self._exchange(board, hands, candidate.action.card)
            turn = view.leader - 1
        won, plan = has_won(rules, board, self.seat), self._plan_after(candidate)
        while not won and any(hands):
            turn = (turn + 1) % rules.seats
            if hands[turn]:
                if plan and turn == self.seat and (after := self._after(board, plan[0])):
                    board, hands[turn], plan = after, without(hands[turn], plan[0].card), plan[1:]
                else:
                    plan = () if turn == self.seat else plan
                    board, hands[turn] = self._policy.turn(board, turn, hands[turn])
                won = board & self._full_barns[turn] == self._full_barns[turn]
                yield turn, board

    def _way_in(self, candidate: Candidate) -> tuple[Play, ...]:
        place = (
            self.rules,
            candidate.board,
            self.seat,
            without(self.view.hand, candidate.action.card),
        )
        way = shortest_way_in(*place, outlook(*place))
        return () if any(play.rank is JACK for play in way) else way

    def _after(self, board: Board, play: Play) -> Board | None:
        try:
            return walk(self.rules, board, self.seat, play)[-1]
        except IllegalMove:
            return None

    def _play_out(self, candidate: Candidate, hands: Hands) -> float:
        view, rules = self.view, self.rules
        *_, (last, board) = self._turns(candidate, hands)
        if has_won(rules, board, last):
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
