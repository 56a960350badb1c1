"""`wolf` takes `hound`'s best few choices, and plays the round out on many guesses at the hands."""

from math import ceil, exp, log2
from random import Random

from dog_engine.actions import Action
from dog_engine.bots.evaluation import judge_for, urgency
from dog_engine.bots.hound import Candidate, ranked_options
from dog_engine.bots.playout import Playouts
from dog_engine.view import SeatView, legal_actions

CANDIDATES = 4
MARGIN = 0.15  # A choice that `hound` scores this far behind its best is not worth a playout.
BUDGET = 70_000  # In `Playouts.work`.
MOST_GUESSES = 80  # For one heat. The last cards of a round need no more.
TRUST = 20  # `hound`'s score counts as much as this many playouts.


def wolf(view: SeatView, chance: Random) -> Action:
    options = ranked_options(judge_for(view.rules.seats), view)
    return best_by_playout(view, options, chance).action if options else legal_actions(view)[0]


def best_by_playout(view: SeatView, ranked: list[Candidate], chance: Random) -> Candidate:
    """Successive halving: after each heat the worse half drops out, and the rest get its time."""
    options = [option for option in ranked[:CANDIDATES] if option.score > ranked[0].score - MARGIN]
    if len(options) < 2:  # Also a winning move, whose score is infinite.
        return ranked[0]
    playouts = Playouts(judge_for(view.rules.seats), view, chance)
    scale = urgency(view.rules, view.board)
    totals = {option: TRUST / (1 + exp(-scale * option.score)) for option in options}
    heats = ceil(log2(len(options)))
    for heat in range(1, heats + 1):
        for _ in range(MOST_GUESSES):
            for option, result in zip(options, playouts.compare(options), strict=True):
                totals[option] += result
            if playouts.work > BUDGET * heat / heats:
                break
        options.sort(key=lambda option: -totals[option])
        del options[ceil(len(options) / 2) :]
    return options[0]
