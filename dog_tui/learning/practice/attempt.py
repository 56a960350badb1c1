"""One sitting at an exercise: the moves made, the help taken, and the verdict."""

from enum import StrEnum

from dog_engine.actions import Action, Give, Play
from dog_engine.board import Board, has_won
from dog_engine.bots.endgame import winning_line
from dog_engine.cards import Card, without
from dog_engine.view import SeatView, board_after
from dog_tui.draft.draft import Draft
from dog_tui.learning.practice.exercise import Exercise, ExerciseOutcome, Mistake, Puzzle


class Verdict(StrEnum):
    PENDING = "pending"  # Only playouts can tell; see `Attempt.settle`.
    RIGHT = "right"
    AS_GOOD = "as-good"
    SAME_MISTAKE = "same-mistake"
    OTHER_MISTAKE = "other-mistake"
    WON = "won"
    WIN_LOST = "win-lost"
    SHOWN = "shown"  # The player has followed the answer to its end.

    @property
    def is_success(self) -> bool:
        return self in (Verdict.RIGHT, Verdict.AS_GOOD, Verdict.WON)

    @property
    def is_failure(self) -> bool:
        return self in (Verdict.SAME_MISTAKE, Verdict.OTHER_MISTAKE, Verdict.WIN_LOST)


class Attempt:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.moves: list[Draft] = []
        self.verdict: Verdict | None = None  # None while it is the player's move.
        self.outcome: ExerciseOutcome | None = None  # The best so far.
        self.follows_answer = False
        self._hints = 0  # For the present position.

    @property
    def view(self) -> SeatView:
        return _view_after(self.moves[-1]) if self.moves else self.exercise.view

    @property
    def answer(self) -> list[Draft]:
        """The right move, or a way to win, from here. Only while there is no verdict."""
        view, drafts = self.view, []
        for action in self._right_actions():
            drafts.append(Draft.of(view, action))
            view = _view_after(drafts[-1])
        return drafts

    def play(self, draft: Draft) -> None:
        assert draft.action is not None
        if self.follows_answer:
            self.follows_answer = self._is_same(draft.action, self._right_actions()[0])
        exercise = self.exercise
        if isinstance(exercise, Mistake):
            verdict: Verdict | None = self._compare(exercise, draft.action)
        else:
            verdict = _puzzle_verdict(draft)
        self.moves.append(draft)
        self._hints = 0
        self._conclude(Verdict.SHOWN if verdict and self.follows_answer else verdict)

    def settle(self, is_fault: bool) -> None:
        self._conclude(Verdict.OTHER_MISTAKE if is_fault else Verdict.AS_GOOD)

    def take_back(self) -> None:
        del self.moves[-1:]
        self.verdict, self.follows_answer = None, False

    def start_again(self) -> None:
        self.moves.clear()
        self.take_back()

    def take_hint(self) -> int:
        """Returns how many hints this position has had, with this one."""
        self.outcome = self.outcome or ExerciseOutcome.TRIED
        self._hints += 1
        return self._hints

    def show_answer(self) -> None:
        """Goes back to a position from which there is one."""
        if self.verdict is Verdict.WIN_LOST:
            self.take_back()
        elif self.verdict:
            self.start_again()
        self.outcome = self.outcome or ExerciseOutcome.TRIED
        self.follows_answer = True

    def _conclude(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        if verdict and verdict.is_success:
            self.outcome = ExerciseOutcome.FIRST_TRY.after(self.outcome)
        elif verdict and verdict.is_failure:
            self.outcome = ExerciseOutcome.TRIED.after(self.outcome)

    def _compare(self, mistake: Mistake, action: Action) -> Verdict:
        if self._is_same(action, mistake.better):
            return Verdict.RIGHT
        return Verdict.SAME_MISTAKE if self._is_same(action, mistake.played) else Verdict.PENDING

    def _is_same(self, one: Action, other: Action) -> bool:
        """A 7 can reach one result in several orders."""

        def result(action: Action) -> tuple[Card | None, Board]:
            card = action.card if isinstance(action, Play | Give) else None
            return card, board_after(self.view, action)

        return result(one) == result(other)

    def _right_actions(self) -> tuple[Play | Give, ...]:
        exercise, view = self.exercise, self.view
        if not isinstance(exercise, Puzzle):
            return (exercise.better,)
        done = len(self.moves)
        if tuple(draft.action for draft in self.moves) == exercise.solution[:done]:
            return exercise.solution[done:]
        return _way_to_win(view)


def _puzzle_verdict(draft: Draft) -> Verdict | None:
    if has_won(draft.view.rules, draft.board, draft.seat):
        return Verdict.WON
    return None if _way_to_win(_view_after(draft)) else Verdict.WIN_LOST


def _way_to_win(view: SeatView) -> tuple[Play, ...]:
    assert view.seat is not None
    line = winning_line(view.rules, view.board, view.seat, view.hand)
    assert line is not None, "a puzzle is small enough to be searched to its end"
    return line


def _view_after(draft: Draft) -> SeatView:
    """The turn stays with the player, since nobody else ever moves in an exercise."""
    view, card = draft.view, draft.card
    if isinstance(draft.action, Give):
        return view._replace(gift=card)
    assert card
    sizes = tuple(size - (seat == draft.seat) for seat, size in enumerate(view.hand_sizes))
    return view._replace(
        board=draft.board,
        pack=draft.pack,
        hand=without(view.hand, card),
        hand_sizes=sizes,
        discards=(*view.discards, card),
        decision=view.decision + 1,
    )
