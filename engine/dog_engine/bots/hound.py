"""`hound` weighs a choice by the board that it leaves and the best plan for the other cards."""

from collections.abc import Iterator
from heapq import nlargest
from math import inf
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Give, Play
from dog_engine.board import FRESH, Board, at_home, bit, colour_moved, has_won
from dog_engine.bots.evaluation import Evaluator, Term, judge_for
from dog_engine.bots.planner import Planner
from dog_engine.bots.pup import is_stuck, spare_starters
from dog_engine.bots.threats import cards_behind, role
from dog_engine.cards import Card, Cards, without
from dog_engine.game import Phase
from dog_engine.movegen import outcomes
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules
from dog_engine.view import SeatView, legal_actions

MOVES_PER_CARD = 12  # Of a 7's or a joker's many moves, only those that gain most are weighed.
PLAN_BUDGET = 2500  # Past this many positions, plans get no longer. Only crowded boards reach it.
_ROW = {card: row for row, card in enumerate(Card)}


@distinct
class Candidate(NamedTuple):
    action: Play | Give
    board: Board  # After the action.
    score: float = 0.0


def hound(view: SeatView, chance: Random) -> Action:
    options = ranked_options(judge_for(view.rules.seats), view)
    return options[0].action if options else legal_actions(view)[0]


def ranked_options(judge: Evaluator, view: SeatView, budget: int = PLAN_BUDGET) -> list[Candidate]:
    """The choices worth a thought, the best first. None if no card can be played."""
    assert view.seat is not None
    options = list(_options(judge, view, view.seat))
    if len(options) < 2:
        return options
    planner, plans = Planner(judge, view.rules), [0.0] * len(options)
    for depth in range(1, len(view.hand)):
        plans = [judge.weigh(plan_terms(planner, view, option, depth)) for option in options]
        if planner.work > budget:
            break
    scored = [
        Candidate(option.action, option.board, plan + _outlook(judge, view, view.seat, option))
        for option, plan in zip(options, plans, strict=True)
    ]
    return sorted(scored, key=lambda option: -option.score)


def plan_terms(planner: Planner, view: SeatView, option: Candidate, depth: int) -> Iterator[Term]:
    assert view.seat is not None
    card, board = option.action.card, option.board
    rest = without(view.hand, card)
    gain = planner.gain(board, view.seat, rest, depth)
    if isinstance(option.action, Play):
        yield "play plan", 0, len(rest), gain
    else:
        yield "give plan", 0, len(rest), gain
        partner = view.rules.partner(view.seat)
        yield "give plan", 1, len(rest), planner.gain(board, partner, (card,), 1)


def outlook_terms(judge: Evaluator, view: SeatView, option: Candidate) -> Iterator[Term]:
    """All that a plan leaves out: the other players, and what a card may yet be good for."""
    rules, seat, board = view.rules, view.seat, option.board
    assert seat is not None
    rest = without(view.hand, option.action.card)
    if isinstance(option.action, Give):
        yield "give card", _ROW[option.action.card], _need(rules, board, rules.partner(seat)), 1.0
        yield "give size", 0, len(rest), 1.0
        yield from _held("give keep", rest, _need(rules, board, seat))
        return
    yield from _held("play keep", rest, len(rest))
    cards = [*view.hand_sizes[:seat], len(rest), *view.hand_sizes[seat + 1 :]]
    yield from judge.tension("play", board, seat, cards)
    for colour in range(rules.seats):
        # Catching someone's only marble also wastes the cards that they hold.
        column = 2 * cards_behind(rules, board, cards, colour) + is_stuck(board, colour)
        yield "play cards", role(rules, board, seat, colour), column, 1.0


def _options(judge: Evaluator, view: SeatView, seat: int) -> Iterator[Candidate]:
    rules, board = view.rules, view.board
    if view.phase is Phase.GIVE:
        # A partner left with nothing to play has a dull round, whatever the odds say.
        gifts = spare_starters(rules, board, seat, view.hand) or dict.fromkeys(view.hand)
        yield from (Candidate(Give(card), board) for card in gifts)
        return
    for card in dict.fromkeys(view.hand):
        moves = outcomes(rules, board, seat, card)
        gains = zip(judge.gains(board, seat, moves), moves, strict=True)
        for _, after in nlargest(MOVES_PER_CARD, gains):
            yield Candidate(Play(card, moves[after]), after)


def _outlook(judge: Evaluator, view: SeatView, seat: int, option: Candidate) -> float:
    if has_won(view.rules, option.board, seat):
        return inf
    return judge.lead(option.board, seat) + judge.weigh(outlook_terms(judge, view, option))


def _held(table: str, hand: Cards, column: int) -> Iterator[Term]:
    """A second card of a kind is worth half the first."""
    for card in dict.fromkeys(hand):
        yield table, _ROW[card], column, (1 + hand.count(card)) / 2


def _need(rules: Rules, board: Board, seat: int) -> int:
    """What use a seat has for cards: stuck, a marble fresh, more to bring out, or all out."""
    colour = colour_moved(rules, board, seat)
    if is_stuck(board, colour):
        return 0
    if board & bit(colour, FRESH):
        return 1
    return 2 if at_home(board, colour) else 3
