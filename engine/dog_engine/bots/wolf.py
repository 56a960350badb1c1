"""`wolf` takes `hound`'s best few choices, and plays the round out on many guesses at the hands."""

from math import ceil, log2
from random import Random

from dog_engine.actions import Action
from dog_engine.bots.estimates import estimated_choices
from dog_engine.bots.hound import Candidate
from dog_engine.bots.playout import Playouts
from dog_engine.view import SeatView, legal_actions

CANDIDATES = 4
MARGIN = 0.04  # A choice estimated this far behind the best is not worth a playout.
BUDGET = 70_000  # In `Playouts.work`.
MOST_GUESSES = 80  # For one stage of the halving. The last cards of a round need no more.
PRIOR_PLAYOUTS = 20  # `hound`'s score counts as much as this many playouts.


def wolf(view: SeatView, chance: Random) -> Action:
    ranked = estimated_choices(view)
    return best_by_playout(view, ranked, chance).action if ranked else legal_actions(view)[0]


def best_by_playout(view: SeatView, ranked: list[Candidate], chance: Random) -> Candidate:
    """Successive halving: after each stage the worse half drops out, and the rest get its time."""
    candidates = [each for each in ranked[:CANDIDATES] if each.score > ranked[0].score - MARGIN]
    if len(candidates) < 2:  # Also a forced win.
        return ranked[0]
    playouts = Playouts(view, chance)
    totals = {each: PRIOR_PLAYOUTS * each.score for each in candidates}
    stages = ceil(log2(len(candidates)))
    for stage in range(1, stages + 1):
        for _ in range(MOST_GUESSES):
            for candidate, result in zip(candidates, playouts.compare(candidates), strict=True):
                totals[candidate] += result
            if playouts.work > BUDGET * stage / stages:
                break
        candidates.sort(key=lambda candidate: -totals[candidate])
        del candidates[ceil(len(candidates) / 2) :]
    return candidates[0]
