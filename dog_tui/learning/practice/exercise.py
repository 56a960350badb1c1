"""Positions to try: my own mistakes, and the puzzles that scripts in training/ make."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from dog_engine.actions import Action, Give, Play
from dog_engine.dogs import pack_on
from dog_engine.game import Phase
from dog_engine.notation import parse_action, parse_card, parse_position
from dog_engine.review import Decision
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_net.table.people import BOT_NAMES
from dog_tui.language.seating import Seating
from dog_tui.learning.scenario import is_same_move
from dog_tui.story.words.seats import seating_by_names

_Record = dict[str, Any]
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
class Endgame:
    """Nobody else holds a card. The task is to win with this hand, by any line."""

    view: SeatView
    seating: Seating
    solution: tuple[Play, ...]
    idea: str  # What it teaches: a key of `practice.idea`.


class Motif(StrEnum):
    """What a dilemma is about."""

    GIFT = "gift"
    LAST_DOG = "last-dog"
    BLOCKADE = "blockade"
    SAFETY = "safety"
    JACK = "jack"


@dataclass(frozen=True)
class Dilemma:
    """One decision against hidden hands, in which one choice is far better than all others."""

    view: SeatView
    seating: Seating
    motif: Motif
    chances: Mapping[Play | Give, float]  # Of winning after each legal choice, the best first.
    deals: int  # Of the hidden cards, on which the chances were measured.
    lure: Play | Give  # The wrong choice that comes to mind first.

    @property
    def better(self) -> Play | Give:
        return next(iter(self.chances))

    def chance_after(self, action: Action) -> float:
        """A 7 may be shared out in another order than the one that is listed."""
        return next(
            chance for each, chance in self.chances.items() if is_same_move(self.view, each, action)
        )

    def loss_by(self, action: Action) -> float:
        return self.chances[self.better] - self.chance_after(action)


Puzzle = Endgame | Dilemma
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
    """Each with its id and its tier or motif, in the order of their numbers.

    `name` is the player's.
    """
    for record in _records("puzzles.jsonl"):
        yield record["id"], record["tier"], _endgame(record, name)
    for record in _records("dilemmas.jsonl"):
        yield record["id"], record["motif"], _dilemma(record, name)


def _records(file: str) -> list[_Record]:
    lines = (Path(__file__).parent / file).read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def _endgame(record: _Record, name: str) -> Endgame:
    view = _alone_with_cards(record)
    actions = map(parse_action, record["solution"])
    solution = tuple(action for action in actions if isinstance(action, Play))
    return Endgame(view, _among_bots(name, view.rules), solution, record["idea"])


def _dilemma(record: _Record, name: str) -> Dilemma:
    chances = {_choice(text): chance for text, chance in record["chances"].items()}
    lure = _choice(record["lure"])
    view = _alone_with_cards(record)._replace(
        hand_sizes=tuple(record["hand_sizes"]),
        phase=Phase.GIVE if isinstance(lure, Give) else Phase.PLAY,
        leader=record["leader"],
    )
    seating = _among_bots(name, view.rules)
    return Dilemma(view, seating, Motif(record["motif"]), chances, record["deals"], lure)


def _choice(text: str) -> Play | Give:
    action = parse_action(text)
    assert isinstance(action, Play | Give)
    return action


def _alone_with_cards(record: _Record) -> SeatView:
    seats, board = parse_position(record["position"])
    rules, hand = Rules(seats), tuple(map(parse_card, record["hand"].split()))
    return SeatView(
        rules=rules,
        board=board,
        pack=pack_on(rules, board),
        seat=0,
        hand=hand,
        hand_sizes=(len(hand), *[0] * (seats - 1)),
        discards=(),
        gift=None,
        phase=Phase.PLAY,
        round=record.get("round") or _late_round(rules, len(hand)),
        leader=1,
        waiting_for=(0,),
        decision=0,
        winners=(),
    )


def _late_round(rules: Rules, cards: int) -> int:
    return next(each for each in _LATE_ROUNDS if rules.hand_size(each) == cards)


def _among_bots(name: str, rules: Rules) -> Seating:
    others = [bot for bot in BOT_NAMES if bot.casefold() != name.casefold()]
    return seating_by_names((name, *others[: rules.seats - 1]), 0, frozenset(range(1, rules.seats)))
