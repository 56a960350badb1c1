"""Goals short of winning, such as "a dog in, and none lost, in two rounds".

A goal changes no rule. It only counts what happens, and all that it counts is public.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from dog_engine.board import BARN, FRESH, Board, Place, barn_count, bit, places, start_field
from dog_engine.events import Event, Folded, Played
from dog_engine.game import Game, Phase
from dog_engine.variant import FIELDS_PER_SEAT, Rules

_BEHIND_START = 4  # A marble this near behind its start may have come backwards.


class Measure(StrEnum):
    BARN = "barn"  # Marbles in the barn.
    SETTLED = "settled"  # Marbles in the barn that can go no deeper.
    PAST = "past"  # Marbles on the track beyond the next seat's start.
    CATCHES = "catches"  # Rivals' marbles sent home.
    LOST = "lost"  # Own marbles sent home, by anyone.
    FOLDS = "folds"


@dataclass(frozen=True, slots=True)
class Tally:
    """The board, and what has happened on the way to it. Each deed is listed by its seat."""

    rules: Rules
    board: Board
    catches: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    folds: tuple[int, ...] = ()

    def after(self, events: Iterable[Event], board: Board) -> Self:
        catches, lost, folds = self.catches, self.lost, self.folds
        for event in events:
            if isinstance(event, Folded):
                folds += (event.seat,)
            elif isinstance(event, Played):
                victims = tuple(catch.dog.seat for trip in event.trips for catch in trip.caught)
                team = self.rules.team(event.seat)
                catches += tuple(event.seat for victim in victims if victim not in team)
                lost += victims
        return replace(self, board=board, catches=catches, lost=lost, folds=folds)

    def count(self, measure: Measure, seat: int) -> int:
        match measure:
            case Measure.BARN:
                return barn_count(self.board, seat)
            case Measure.SETTLED:
                taken = [bool(self.board & bit(seat, place)) for place in reversed(BARN)]
                return [*taken, False].index(False)
            case Measure.PAST:
                return sum(is_past(self.rules, seat, place) for place in places(self.board, seat))
            case Measure.CATCHES:
                return self.catches.count(seat)
            case Measure.LOST:
                return self.lost.count(seat)
            case Measure.FOLDS:
                return self.folds.count(seat)


def is_past(rules: Rules, seat: int, place: Place) -> bool:
    steps = (place - start_field(seat)) % rules.fields
    return place < FRESH and FIELDS_PER_SEAT < steps < rules.fields - _BEHIND_START


@dataclass(frozen=True, slots=True)
class Bound:
    """A number for one measure, added up over some seats."""

    measure: Measure
    number: int
    seats: tuple[int, ...] = (0,)

    def count(self, tally: Tally) -> int:
        return sum(tally.count(self.measure, seat) for seat in self.seats)


@dataclass(frozen=True, slots=True)
class Goal:
    """With no `at_least`, the goal is to last until the end."""

    at_least: tuple[Bound, ...] = ()
    at_most: tuple[Bound, ...] = ()

    def is_reached(self, tally: Tally) -> bool:
        return all(bound.count(tally) >= bound.number for bound in self.at_least)

    def is_broken(self, tally: Tally) -> bool:
        return any(bound.count(tally) > bound.number for bound in self.at_most)


@dataclass(frozen=True, slots=True)
class Quest:
    """A goal, a ribbon that asks for more, and how both stand. None is still open.

    What is once decided stays so. Play goes on after the goal while the ribbon is open.
    """

    goal: Goal
    ribbon: Goal
    last_round: int | None  # None for a whole game.
    tally: Tally
    has_goal: bool | None = None
    has_ribbon: bool | None = None

    @property
    def is_over(self) -> bool:
        return self.has_goal is not None and self.has_ribbon is not None

    def after(self, events: Iterable[Event], game: Game) -> Self:
        """`game` is what the events led to."""
        tally = self.tally.after(events, game.board)
        is_late = self.last_round is not None and game.round > self.last_round
        has_ended = is_late or game.phase is Phase.OVER
        has_goal, has_ribbon = self.has_goal, self.has_ribbon
        if has_goal is None:
            if self.goal.is_broken(tally):
                has_goal = False
            elif has_ended or (self.goal.at_least and self.goal.is_reached(tally)):
                has_goal = self.goal.is_reached(tally)
        if has_ribbon is None:
            if has_goal is False or self.ribbon.is_broken(tally):
                has_ribbon = False
            elif has_goal and (has_ended or self.ribbon.is_reached(tally)):
                has_ribbon = self.ribbon.is_reached(tally)
        return replace(self, tally=tally, has_goal=has_goal, has_ribbon=has_ribbon)
