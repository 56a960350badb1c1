"""`wolf` takes the best few choices by estimate, and plays the round out on guesses at the hands.

Estimates and playouts are wrong by about as much, but in different positions. So both count.
"""

from math import sqrt
from random import Random
from statistics import fmean

from dog_engine.actions import Action
from dog_engine.bots.estimates import estimated_choices
from dog_engine.bots.hound import Candidate
from dog_engine.bots.playout import Playouts
from dog_engine.view import SeatView, legal_actions

CANDIDATES = 4
# Divided by the seats, since a move counts for less at a large table: a choice estimated so far
# behind the best is not worth a playout.
MARGIN = 0.12
BUDGET = 40_000  # In `Playouts.work`.
PLAYING_EFFORT = 1.4  # A review has a whole game's decisions to weigh, and a player only one.
GUESSES_A_STAGE, STAGES = 8, 16
PLAYOUTS_SHARE = 0.6  # What they count for beside the estimate, once they are many.
# A choice drops out once it is unlikely, by this many standard errors, to gain this much.
STANDARD_ERRORS, WORTH_FINDING = 1.5, 0.001


def wolf(view: SeatView, chance: Random) -> Action:
    ranked = estimated_choices(view)
    if not ranked:
        return legal_actions(view)[0]
    return best_by_playout(view, ranked, chance, PLAYING_EFFORT).action


def best_by_playout(
    view: SeatView, ranked: list[Candidate], chance: Random, effort: float = 1.0
) -> Candidate:
    """After each stage the hopeless choices drop out, so close and weighty ones get the time."""
    least = ranked[0].score - MARGIN / view.rules.seats
    results: dict[Candidate, list[float]] = {
        each: [] for each in ranked[:CANDIDATES] if each.score > least
    }
    best = ranked[0]
    if len(results) < 2:  # Also a forced win.
        return best
    playouts = Playouts(view, chance)
    for _ in range(STAGES):
        for _ in range(GUESSES_A_STAGE):
            for each, result in zip(results, playouts.compare([*results]), strict=True):
                results[each].append(result)
            if playouts.work > effort * BUDGET:
                break
        best = max(results, key=lambda each: blend(each.score, results[each]))
        results = {
            each: own
            for each, own in results.items()
            if each is best or _may_gain(each.score - best.score, own, results[best])
        }
        if len(results) < 2 or playouts.work > effort * BUDGET:
            break
    return best


def blend(estimate: float, results: list[float]) -> float:
    share = PLAYOUTS_SHARE * len(results) / (len(results) + GUESSES_A_STAGE)
    return estimate + share * (fmean(results) - estimate)


def _may_gain(estimated_gain: float, own: list[float], best: list[float]) -> bool:
    gains = [mine - other for mine, other in zip(own, best, strict=True)]
    error = PLAYOUTS_SHARE * sqrt(fmean([gain**2 for gain in gains]) / len(gains))
    return blend(estimated_gain, gains) + STANDARD_ERRORS * error > WORTH_FINDING
