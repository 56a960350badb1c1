"""Looking back on one seat's game: the few moves where `wolf` would have done clearly better.

The best of several noisy estimates tends to be too high. So `wolf` only proposes a move, and a
second, independent set of playouts has to confirm that it is better. Once nobody else holds a
card, an exact search decides first: a move that keeps a forced win is never a miss, and one that
loses it always is.
"""

from collections.abc import Iterator
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from dog_engine.actions import Action, Fold, Give, Play, ShownHands
from dog_engine.board import Board, has_won
from dog_engine.bots.advice import Advice
from dog_engine.bots.endgame import plays_alone, winning_line
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.hound import Candidate, ranked_candidates
from dog_engine.bots.playout import Playouts
from dog_engine.bots.review_reasons import explain_difference
from dog_engine.bots.wolf import BUDGET, best_by_playout
from dog_engine.cards import without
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
    lost_forced_win: bool = False


@distinct
class Progress(NamedTuple):
    done: int
    total: int
    misses: tuple[Miss, ...]  # The worst so far, in the order played.


def review(record: Record, seat: int, seed: int = 0) -> Iterator[Progress]:
    """Yields after each decision weighed, and at least once. The last has the verdict.

    It leaves out what a stand-in did, and any round of which the record lacks some cards.
    """
    decisions = _decisions(record, seat)
    worst: list[Miss] = []
    yield Progress(0, len(decisions), ())
    for done, (entry, view, played, board) in enumerate(decisions, 1):
        if miss := _miss(entry, view, Candidate(played, board), Random(f"{seed} {entry}")):
            worst = sorted([*worst, miss], key=_gravity, reverse=True)[:MOST_MISSES]
        yield Progress(done, len(decisions), tuple(sorted(worst, key=lambda each: each.entry)))


def _gravity(miss: Miss) -> tuple[bool, float]:
    return miss.lost_forced_win, miss.loss


def _decisions(record: Record, seat: int) -> list[tuple[int, SeatView, Play | Give, Board]]:
    found, hands_known = {}, True
    for index, (before, entry, after, _) in enumerate(replay(record)):
        if isinstance(entry, ShownHands):
            hands_known = set(map(len, entry.hands)) == {record.rules.hand_size(entry.round)}
        elif not isinstance(entry, Acted):
            hands_known = True
        elif hands_known and entry.seat == seat and not isinstance(entry.action, Fold):
            # A changed gift replaces the earlier one: only the last was given.
            found[before.decision] = index, view_of(before, seat), entry.action, after.board
    return [decision for decision in found.values() if decision[0] not in record.by_stand_in]


def _miss(entry: int, view: SeatView, played: Candidate, chance: Random) -> Miss | None:
    evaluator = evaluator_for(view.rules)
    candidates = ranked_candidates(evaluator, view)
    best = best_by_playout(view, candidates, chance) if candidates else played
    if (best.action.card, best.board) == (played.action.card, played.board):
        return None
    playouts = Playouts(evaluator, view, chance)
    forced = best.score == inf and plays_alone(view)
    if forced:
        loss = _loss_of_forced_win(view, playouts, played)
    else:
        loss = _clear_loss(playouts, best, played)
    if loss is None:
        return None
    advice = Advice(best.action, explain_difference(view, best.action, played.action, loss))
    return Miss(entry, view, played.action, advice, loss, forced)


def _loss_of_forced_win(view: SeatView, playouts: Playouts, played: Candidate) -> float | None:
    """None unless it is proved that the move lets the win go."""
    assert view.seat is not None
    rules, rest = view.rules, without(view.hand, played.action.card)
    if has_won(rules, played.board, view.seat):
        return None
    if winning_line(rules, played.board, view.seat, rest) != ():
        return None
    return 1 - playouts.compare([played])[0]


def _clear_loss(playouts: Playouts, best: Candidate, played: Candidate) -> float | None:
    """None if the loss is small, or within the playouts' noise."""
    losses: list[float] = []
    while len(losses) < GUESSES.start or (len(losses) in GUESSES and playouts.work < 4 * BUDGET):
        better, worse = playouts.compare([best, played])
        losses.append(better - worse)
    loss = fmean(losses)
    noise = STANDARD_ERRORS * stdev(losses) / sqrt(len(losses))
    return loss if loss >= max(CLEAR_LOSS, noise) else None
