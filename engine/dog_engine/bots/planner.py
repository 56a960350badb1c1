"""What a hand can still achieve this round, if the other players left it alone."""

from dataclasses import replace

from dog_engine.board import FRESH, LANE_OF, Board, bit
from dog_engine.bots.evaluation import Evaluator
from dog_engine.cards import Card, Cards, without
from dog_engine.movegen import outcomes
from dog_engine.variant import HouseRule, Rules

BEAM = 2  # How many of a card's best moves are followed up.
DISCOUNT = 0.9  # A gain counts for less with each turn that the others have to spoil it.


def for_lookahead(rules: Rules) -> Rules:
    """Sevens still to come keep to one colour: shared by a team, they have thousands of results."""
    return replace(rules, house=rules.house - {HouseRule.CANADIAN_SEVEN})


class Planner:
    """Make one for each decision: it caches plans, which the candidates mostly share."""

    def __init__(self, evaluator: Evaluator, rules: Rules) -> None:
        self.evaluator, self.rules = evaluator, for_lookahead(rules)
        self.work = 0  # Positions looked at.
        seats = range(rules.seats)
        fresh = sum(bit(seat, FRESH) for seat in seats)
        self._kept = [fresh | sum(LANE_OF[mate] for mate in rules.team(seat)) for seat in seats]
        self._moves: dict[tuple[Board, int, Card], list[tuple[float, Board]]] = {}
        self._plans: dict[tuple[Board, int, Cards, int], float] = {}

    def gain(self, board: Board, seat: int, hand: Cards, depth: int) -> float:
        """The most that `depth` cards of a hand can add to the team's worth, in their best order.

        Rivals will have moved on by then, so only their blockades stay on the board.
        """
        return self._best(board & self._kept[seat], seat, hand, min(depth, len(hand)))

    def _best(self, board: Board, seat: int, hand: Cards, depth: int) -> float:
        if not depth:
            return 0.0
        key = board, seat, hand, depth
        if key not in self._plans:
            self.work += 1
            # A card that can be played must be (rule 7), so a plan may well be a loss.
            self._plans[key] = max(
                [
                    gain + DISCOUNT * self._best(after, seat, without(hand, card), depth - 1)
                    for card in dict.fromkeys(hand)
                    for gain, after in self._best_moves(board, seat, card)
                ],
                default=0.0,
            )
        return self._plans[key]

    def _best_moves(self, board: Board, seat: int, card: Card) -> list[tuple[float, Board]]:
        key = board, seat, card
        if key not in self._moves:
            afters = outcomes(self.rules, board, seat, card)
            self.work += len(afters)
            gains = self.evaluator.gains(board, seat, afters)
            self._moves[key] = sorted(zip(gains, afters, strict=True), reverse=True)[:BEAM]
        return self._moves[key]
