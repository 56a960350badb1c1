"""A position to try, and what counts as solving it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from dog_engine.actions import Give, Play
from dog_engine.game import Phase
from dog_engine.review import Decision
from dog_engine.view import SeatView
from dog_tui.language.seating import Seating


@dataclass(frozen=True)
class Mistake:
    """One decision from a game. The task is to do better than then."""

    view: SeatView
    seating: Seating
    played: Play | Give
    better: Play | Give
    loss: float  # The chance of winning given away, from 0 to 1.

    @property
    def points_lost(self) -> int:
        """Wins in 100 games."""
        return max(1, round(100 * self.loss))


@dataclass(frozen=True)
class Puzzle:
    """Nobody else holds a card. The task is to win with this hand, by any line."""

    view: SeatView
    seating: Seating
    solution: tuple[Play, ...]
    idea: str  # What it teaches: a key of `practice.idea`.


Exercise = Mistake | Puzzle


class ExerciseOutcome(StrEnum):
    TRIED = "tried"  # And not solved.
    SOLVED = "solved"  # After a wrong move, a hint or a look at the answer.
    FIRST_TRY = "first-try"

    def after(self, earlier: "ExerciseOutcome | None") -> "ExerciseOutcome":
        """What stands when this follows an earlier outcome. Solved stays solved."""
        if earlier is ExerciseOutcome.TRIED:
            return earlier if self is ExerciseOutcome.TRIED else ExerciseOutcome.SOLVED
        return earlier or self


def exercise_from(decision: Decision, seating: Seating) -> Mistake:
    """For a decision whose grade is a fault."""
    assert decision.better and isinstance(decision.better.action, Play | Give)
    view = decision.view
    assert view.seat is not None
    if view.phase is Phase.GIVE:  # A first choice that was changed is not part of the position.
        view = view._replace(gift=None, waiting_for=(view.seat,))
    seating = replace(seating, me=view.seat)
    return Mistake(view, seating, decision.played, decision.better.action, decision.loss)
