"""Quick estimates of the chance of winning, made without guessing at the other hands."""

from math import exp

from dog_engine.board import Board
from dog_engine.bots.evaluation import evaluator_for, lead_scale
from dog_engine.bots.hound import PLAN_BUDGET, Candidate, ranked_candidates
from dog_engine.variant import Rules
from dog_engine.view import SeatView


def estimated_choices(view: SeatView, plan_budget: int = PLAN_BUDGET) -> list[Candidate]:
    """The choices, the best first, each scored with its chance. Empty if no card can be played.

    A play that forces a win comes alone, with a chance of 1.
    """
    ranked = ranked_candidates(evaluator_for(view.rules), view, plan_budget)
    scale, rivals = lead_scale(view.rules, view.board), len(view.rules.all_teams()) - 1
    return [each._replace(score=1 / (1 + rivals * exp(-scale * each.score))) for each in ranked]


def chance_after_round(rules: Rules, board: Board, seat: int, number: int, leader: int) -> float:
    """A seat's chance once the round of this number and leader is played out."""
    return evaluator_for(rules).chance_at_deal(board, seat, (leader + 1) % rules.seats)
