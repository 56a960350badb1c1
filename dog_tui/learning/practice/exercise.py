"""Positions to try: my own mistakes, and the puzzles that training/make_puzzles.py makes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from dog_engine.actions import Give, Play
from dog_engine.dogs import pack_on
from dog_engine.game import Phase
from dog_engine.notation import parse_action, parse_card, parse_position
from dog_engine.review import Decision
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_net.table.people import BOT_NAMES
from dog_tui.language.seating import Seating
from dog_tui.story.words.seatings import seating_by_names

_FILE = Path(__file__).parent / "puzzles.jsonl"
_LATE_ROUNDS = range(14, 18)  # One for each size of hand.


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


def load_puzzles(name: str) -> Iterator[tuple[str, str, Puzzle]]:
    """Each with its id and its tier, the easiest first. `name` is the player's."""
    for line in _FILE.read_text("utf-8").splitlines():
        record = json.loads(line)
        yield record["id"], record["tier"], _puzzle(record, name)


def _puzzle(record: dict[str, Any], name: str) -> Puzzle:
    seats, board = parse_position(record["position"])
    rules, hand = Rules(seats), tuple(map(parse_card, record["hand"].split()))
    view = SeatView(
        rules=rules,
        board=board,
        pack=pack_on(rules, board),
        seat=0,
        hand=hand,
        hand_sizes=(len(hand), *[0] * (seats - 1)),
        discards=(),
        gift=None,
        phase=Phase.PLAY,
        round=next(each for each in _LATE_ROUNDS if rules.hand_size(each) == len(hand)),
        leader=1,
        waiting_for=(0,),
        decision=0,
        winners=(),
    )
    others = [bot for bot in BOT_NAMES if bot.casefold() != name.casefold()]
    seating = seating_by_names((name, *others[: seats - 1]), 0, frozenset(range(1, seats)))
    actions = map(parse_action, record["solution"])
    solution = tuple(action for action in actions if isinstance(action, Play))
    return Puzzle(view, seating, solution, record["idea"])
