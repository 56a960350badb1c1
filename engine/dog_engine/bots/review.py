"""Looking back on one seat's game: the few moves where `wolf` would have done clearly better.

The best of several noisy estimates tends to be too high. So `wolf` only proposes a move, and a
second, independent set of playouts has to confirm that it is better.
"""

from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from dog_engine.actions import Action, Fold, Give, Play
from dog_engine.board import Board
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.hint_reasons import Advice, explain
from dog_engine.bots.hound import Candidate, ranked_candidates
from dog_engine.bots.playout import Playouts
from dog_engine.bots.wolf import BUDGET, best_by_playout
from dog_engine.record import Acted, Record, replay
from dog_engine.tuple_equality import distinct
from dog_engine.view import SeatView, view_of

MOST_MISSES = 5
CLEAR_LOSS = 0.02  # Of the chance of winning.
STANDARD_ERRORS = 3  # The loss must be this many standard errors above nothing.
GUESSES = range(30, 400)  # As many as four times `wolf`'s budget pays for, within these limits.


@distinct
class Miss(NamedTuple):
    entry: int  # Its index in the record, and so among the moments that `replay` yields.
    view: SeatView  # What the seat knew.
    played: Action
    better: Advice
    loss: float  # The chance of winning given away, from 0 to 1, as `wolf` estimates it.


@distinct
class Progress(NamedTuple):
    done: int
    total: int
    misses: tuple[Miss, ...]  # The worst so far, in the order played.


def review(record: Record, seat: int, seed: int = 0) -> Iterator[Progress]:
    """Yields after each decision weighed, and at least once. The last has the verdict."""
    decisions = _decisions(record, seat)
    worst: list[Miss] = []
    yield Progress(0, len(decisions), ())
    for done, (entry, view, played, board) in enumerate(decisions, 1):
        if miss := _miss(entry, view, Candidate(played, board), Random(f"{seed} {entry}")):
            worst = sorted([*worst, miss], key=lambda each: -each.loss)[:MOST_MISSES]
        yield Progress(done, len(decisions), tuple(sorted(worst, key=lambda each: each.entry)))


def _decisions(record: Record, seat: int) -> list[tuple[int, SeatView, Play | Give, Board]]:
    found = {}
    for index, (before, entry, after, _) in enumerate(replay(record)):
        if isinstance(entry, Acted) and entry.seat == seat and not isinstance(entry.action, Fold):
            # A changed gift replaces the earlier one: only the last was given.
            found[before.decision] = index, view_of(before, seat), entry.action, after.board
    return list(found.values())


def _miss(entry: int, view: SeatView, played: Candidate, chance: Random) -> Miss | None:
    evaluator = evaluator_for(view.rules)
    candidates = ranked_candidates(evaluator, view)
    best = best_by_playout(view, candidates, chance) if candidates else played
    if (best.action.card, best.board) == (played.action.card, played.board):
        return None
    playouts, losses = Playouts(evaluator, view, chance), list[float]()
    while len(losses) < GUESSES.start or (len(losses) in GUESSES and playouts.work < 4 * BUDGET):
        better, worse = playouts.compare([best, played])
        losses.append(better - worse)
    loss = fmean(losses)
    if loss < max(CLEAR_LOSS, STANDARD_ERRORS * stdev(losses) / sqrt(len(losses))):
        return None
    return Miss(entry, view, played.action, Advice(best.action, explain(view, best.action)), loss)
