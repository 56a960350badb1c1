"""Grading one decision by the chance of winning that it cost, given what the seat knew.

The best of several noisy estimates tends to be too high. So `wolf` only proposes a move, and a
second, independent set of playouts has to confirm that it is better. The value network must agree
too, unless the loss is large. Once nobody else holds a card, an exact search decides first: a move
that keeps a forced win is never a fault, and one that loses it always is.

Short of a blunder, a loss that no fact explains is not marked. Nothing could be learnt from it.
"""

from enum import StrEnum
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from dog_engine.actions import Give, Play
from dog_engine.board import has_won
from dog_engine.bots.advice import Advice
from dog_engine.bots.endgame import plays_alone, winning_line
from dog_engine.bots.estimates import chance_after_choice, estimated_choices
from dog_engine.bots.hint_reasons import clearest, explain_difference
from dog_engine.bots.hound import Candidate
from dog_engine.bots.playout import Playouts
from dog_engine.bots.wolf import BUDGET, best_by_playout, blend
from dog_engine.cards import without
from dog_engine.tuple_equality import distinct
from dog_engine.view import SeatView, board_after

STANDARD_ERRORS = (
    2.5  # A fault's loss in the playouts must be this many standard errors above nothing.
)
GUESSES_A_STAGE, MOST_GUESSES = 24, 240


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"  # The difference from the best is small, within the noise, or unexplained.
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_fault(self) -> bool:
        return self in LEAST_LOSS


LEAST_LOSS = {Grade.BLUNDER: 0.08, Grade.MISTAKE: 0.04, Grade.INACCURACY: 0.02}


@distinct
class Decision(NamedTuple):
    entry: int  # Its index in the record, and so among the moments that `replay` yields.
    view: SeatView  # What the seat knew.
    played: Play | Give
    grade: Grade
    loss: float = 0.0  # The chance of winning given away, from 0 to 1.
    better: Advice | None = None  # For a fault.
    lost_forced_win: bool = False


def grade_decision(
    entry: int, view: SeatView, played: Play | Give, chance: Random, effort: float = 1.0
) -> Decision:
    """`effort` scales the budget for playouts."""
    choices = estimated_choices(view)
    best = best_by_playout(view, choices, chance, effort).action if choices else played
    decision = _compared(Decision(entry, view, played, Grade.BEST), best, chance, effort)
    if decision.better and (clear := clearest(view, best, chance, besides=played)) != best:
        explanation = explain_difference(view, clear, played, decision.loss)
        if explanation.convinces:
            return decision._replace(better=Advice(clear, explanation))
    return decision


def grade_attempt(
    view: SeatView, attempt: Play | Give, better: Play | Give, seed: int = 0
) -> Decision:
    """A second try at a decision, measured against the better move that the review found."""
    return _compared(Decision(0, view, attempt, Grade.BEST), better, Random(seed), 1.0)


def _compared(decision: Decision, better: Play | Give, chance: Random, effort: float) -> Decision:
    view = decision.view
    best, played = (Candidate(each, board_after(view, each)) for each in (better, decision.played))
    if (best.action.card, best.board) == (played.action.card, played.board):
        return decision
    playouts = Playouts(view, chance, keeps_to_plan=True)
    if _wins_by_force(view, played):
        return decision
    if forced := bool(_wins_by_force(view, best)) and plays_alone(view):
        if _wins_by_force(view, played) is None:
            return decision._replace(grade=Grade.GOOD)
        loss, certain = 1 - playouts.compare([played])[0], True
    else:
        loss, certain = _measured_loss(playouts, best, played, effort)
    grade = next((grade for grade, least in LEAST_LOSS.items() if loss >= least), Grade.GOOD)
    good = decision._replace(grade=Grade.GOOD, loss=max(loss, 0.0))
    if not forced and not (certain and grade.is_fault):
        return good
    explanation = explain_difference(view, better, decision.played, loss)
    if not forced and grade is not Grade.BLUNDER and not explanation.convinces:
        return good
    return decision._replace(
        grade=grade if grade.is_fault else Grade.INACCURACY,
        loss=loss,
        better=Advice(better, explanation),
        lost_forced_win=forced,
    )


def _wins_by_force(view: SeatView, candidate: Candidate) -> bool | None:
    """None if the search gave up."""
    assert view.seat is not None
    if has_won(view.rules, candidate.board, view.seat):
        return True
    if not plays_alone(view):
        return False
    rest = without(view.hand, candidate.action.card)
    line = winning_line(view.rules, candidate.board, view.seat, rest)
    return None if line is None else bool(line)


def _measured_loss(
    playouts: Playouts, best: Candidate, played: Candidate, effort: float
) -> tuple[float, bool]:
    """The loss, and whether it is beyond doubt. Playouts go on only while the answer is open."""
    view, least = playouts.view, LEAST_LOSS[Grade.INACCURACY]
    estimate, losses = chance_after_choice(view, best) - chance_after_choice(view, played), []
    while True:
        for _ in range(GUESSES_A_STAGE):
            better, worse = playouts.compare([best, played])
            losses.append(better - worse)
        loss = blend(estimate, losses)
        error = stdev(losses) / sqrt(len(losses))
        shown = fmean(losses) >= max(STANDARD_ERRORS * error, least / 2)
        certain = shown and (estimate > 0 or loss >= 2 * least)
        settled = loss + error < least or (certain and error < loss / 5)
        if settled or len(losses) >= MOST_GUESSES or playouts.work > 1.5 * effort * BUDGET:
            return loss, certain
