"""The bots by name."""

from enum import StrEnum
from random import Random

from dog_engine.actions import Action, Fold
from dog_engine.bots.advice import Advice
from dog_engine.bots.hint_reasons import clearest, explain
from dog_engine.bots.hound import hound
from dog_engine.bots.pup import pup
from dog_engine.bots.wolf import wolf
from dog_engine.selfplay import Strategy
from dog_engine.view import SeatView, legal_actions


class Level(StrEnum):
    PUP = "pup"
    HOUND = "hound"
    WOLF = "wolf"


def at_random(view: SeatView, chance: Random) -> Action:
    return chance.choice(legal_actions(view))


BOTS: dict[str, Strategy] = {
    Level.PUP: pup,
    Level.HOUND: hound,
    Level.WOLF: wolf,
    "random": at_random,
}


def choose(level: Level, view: SeatView, chance: Random) -> Action:
    """What a bot of this level does. The seat must be one that may act."""
    if not view.may_act:
        raise ValueError("this seat has nothing to decide")
    return BOTS[level](view, chance)


def advise(view: SeatView, chance: Random) -> Advice:
    """The strongest bot's choice, or one as good that is easier to explain, with its reason."""
    action = choose(Level.WOLF, view, chance)
    if not isinstance(action, Fold):
        action = clearest(view, action, chance)
    return Advice(action, explain(view, action))
