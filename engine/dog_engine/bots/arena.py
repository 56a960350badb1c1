"""Measuring one bot against another."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Play
from dog_engine.record import Acted
from dog_engine.selfplay import Strategy, play_game
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules
from dog_engine.view import SeatView

CARD_LIMIT = 20_000  # Random play takes about 800, so a game that gets here is a fault.
Clock = Callable[[], float]


@dataclass
class Thinking:
    """A bot's time over all its decisions: gifts, plays and folds."""

    moves: int = 0
    seconds: float = 0.0
    worst: float = 0.0

    def timed(self, bot: Strategy, clock: Clock) -> Strategy:
        def timed_bot(view: SeatView, chance: Random) -> Action:
            began = clock()
            action = bot(view, chance)
            took = clock() - began
            self.moves += 1
            self.seconds += took
            if took > self.worst:
                self.worst = took
            return action

        return timed_bot


@distinct
class GameResult(NamedTuple):
    """One game, as the first bot sees it."""

    number: int
    won: bool
    fault: bool
    plies: int  # Cards played. Folded cards and gifts do not count.
    seconds: float
    thinking: tuple[Thinking, Thinking]


def play_match_game(
    rules: Rules, first: Strategy, second: Strategy, seed: int, clock: Clock, number: int
) -> GameResult:
    """Game `number` of a match. The first bot gets each team's cards in turn, on the same deals."""
    began = clock()
    deal, side = divmod(number, len(rules.all_teams()))
    thinking = Thinking(), Thinking()
    ours, theirs = thinking[0].timed(first, clock), thinking[1].timed(second, clock)
    bots = [ours if seat in rules.team(side) else theirs for seat in range(rules.seats)]
    plies = 0
    for moment in play_game(rules, bots, f"{seed} {deal}"):
        plies += isinstance(moment.entry, Acted) and isinstance(moment.entry.action, Play)
        if plies > CARD_LIMIT:
            break
    winners = moment.after.winners
    return GameResult(number, side in winners, not winners, plies, clock() - began, thinking)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Where the true share of wins lies, with 95% confidence."""
    z = 1.959964
    middle = wins + z * z / 2
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((middle + sign * spread) / (games + z * z) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)
