"""`hound` weighs a choice by the board that it leaves and the best plan for the other cards."""

from collections.abc import Iterator
from heapq import nlargest
from math import inf
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Give, Play
from dog_engine.board import FRESH, Board, at_home, bit, colour_moved
from dog_engine.bots.endgame import forced_win, timely_gifts
from dog_engine.bots.evaluation import Evaluator, Term, evaluator_for
from dog_engine.bots.planner import Planner
from dog_engine.bots.pup import is_stuck, spare_starters
from dog_engine.bots.threats import cards_moving, role
from dog_engine.cards import Card, Cards, without
from dog_engine.game import Phase
from dog_engine.movegen import outcomes
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules
from dog_engine.view import SeatView, board_after, legal_actions

MOVES_PER_CARD = 12  # Of a 7's or a joker's many moves, only those that gain most are weighed.
CLOSE = 0.15  # Choices whose scores differ by less are hard to tell apart.
PLAN_BUDGET = 2500  # Past this many positions, plans get no longer. Only crowded boards reach it.
_ROW = {card: row for row, card in enumerate(Card)}


@distinct
class Candidate(NamedTuple):
    action: Play | Give
    board: Board  # After the action.
    score: float = 0.0


def hound(view: SeatView, chance: Random) -> Action:
    ranked = ranked_candidates(evaluator_for(view.rules), view)
    return ranked[0].action if ranked else legal_actions(view)[0]


def ranked_candidates(
    evaluator: Evaluator, view: SeatView, budget: int = PLAN_BUDGET
) -> list[Candidate]:
    """The choices with their scores, the best first. Empty if no card can be played.

    A play that forces a win comes alone, with an infinite score.
    """
    assert view.seat is not None
    if forced := forced_candidate(view):
        return [forced]
    candidates = list(candidates_for(evaluator, view, MOVES_PER_CARD))
    if len(candidates) < 2:
        return candidates
    planner, plans = Planner(evaluator, view.rules), [0.0] * len(candidates)
    for depth in range(1, len(view.hand)):
        plans = [evaluator.weigh(plan_terms(planner, view, each, depth)) for each in candidates]
        if planner.work > budget:
            break
    scored = [
        candidate._replace(score=plan + _outlook(evaluator, view, view.seat, candidate))
        for candidate, plan in zip(candidates, plans, strict=True)
    ]
    return sorted(scored, key=lambda candidate: -candidate.score)


def plan_terms(
    planner: Planner, view: SeatView, candidate: Candidate, depth: int
) -> Iterator[Term]:
    assert view.seat is not None
    card, board = candidate.action.card, candidate.board
    rest = without(view.hand, card)
    gain = planner.gain(board, view.seat, rest, depth)
    if isinstance(candidate.action, Play):
        yield "play plan", 0, len(rest), gain
    else:
        yield "give plan", 0, len(rest), gain
        gain = planner.gain(board, view.rules.gift_to(view.seat), (card,), 1)
        yield "give plan", 1, len(rest), gain * _receivers_share(planner.evaluator, view.seat)


def outlook_terms(evaluator: Evaluator, view: SeatView, candidate: Candidate) -> Iterator[Term]:
    """All that a plan leaves out: the other players, and what a card may yet be good for."""
    rules, seat, board = view.rules, view.seat, candidate.board
    assert seat is not None
    rest = without(view.hand, candidate.action.card)
    if isinstance(candidate.action, Give):
        situation = _situation(rules, board, rules.gift_to(seat))
        yield "give card", _ROW[candidate.action.card], situation, _receivers_share(evaluator, seat)
        yield "give size", 0, len(rest), 1.0
        yield from _held("give keep", rest, _situation(rules, board, seat))
        return
    yield from _held("play keep", rest, len(rest))
    cards = [*view.hand_sizes[:seat], len(rest), *view.hand_sizes[seat + 1 :]]
    yield from evaluator.threat_terms("play", board, seat, cards)
    for colour in range(rules.seats):
        # Catching someone's only marble also wastes the cards that they hold.
        column = 2 * cards_moving(rules, board, cards, colour) + is_stuck(board, colour)
        yield (
            "play cards",
            role(rules, board, seat, colour),
            column,
            evaluator.concern(seat, colour),
        )


def forced_candidate(view: SeatView) -> Candidate | None:
    """The first play of a win that needs no luck."""
    if view.phase is Phase.PLAY and (line := forced_win(view)):
        return Candidate(line[0], board_after(view, line[0]), inf)
    return None


def candidates_for(evaluator: Evaluator, view: SeatView, per_card: int) -> Iterator[Candidate]:
    """The choices worth weighing, not yet scored."""
    rules, board, seat = view.rules, view.board, view.seat
    assert seat is not None
    if view.phase is Phase.GIVE:
        gifts = timely_gifts(view)
        # A partner left with nothing to play has a dull round, whatever the odds say.
        starters = [card for card in spare_starters(rules, board, seat, view.hand) if card in gifts]
        yield from (Candidate(Give(card), board) for card in starters or gifts)
        return
    for card in dict.fromkeys(view.hand):
        moves = outcomes(rules, board, seat, card)
        gains = zip(evaluator.gains(board, seat, moves), moves, strict=True)
        for _, after in nlargest(per_card, gains):
            yield Candidate(Play(card, moves[after]), after)


def _outlook(evaluator: Evaluator, view: SeatView, seat: int, candidate: Candidate) -> float:
    outlook = evaluator.weigh(outlook_terms(evaluator, view, candidate))
    return evaluator.lead(candidate.board, seat) + outlook


def _receivers_share(evaluator: Evaluator, seat: int) -> float:
    """How much of the good that a gift does is good for the giver."""
    rules = evaluator.rules
    return 1.0 if rules.gift_to(seat) in rules.team(seat) else -evaluator.rival_share


def _held(table: str, hand: Cards, column: int) -> Iterator[Term]:
    """A second card of a kind is worth half the first."""
    for card in dict.fromkeys(hand):
        yield table, _ROW[card], column, (1 + hand.count(card)) / 2


def _situation(rules: Rules, board: Board, seat: int) -> int:
    """What use a seat has for cards: stuck, a marble fresh, more to bring out, or all out."""
    colour = colour_moved(rules, board, seat)
    if is_stuck(board, colour):
        return 0
    if board & bit(colour, FRESH):
        return 1
    return 2 if at_home(board, colour) else 3
