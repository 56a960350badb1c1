"""What Barry says during an exercise."""

from dog_engine.bots import Advice
from dog_engine.cards import JOKER
from dog_engine.game import Phase
from dog_engine.movegen import may_win_with
from dog_engine.review.reasons import explain_difference
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.practice.attempt import Attempt, Verdict
from dog_tui.learning.practice.exercise import Mistake, Puzzle
from dog_tui.story.words.hint_reasons import hint_reason
from dog_tui.story.words.move_prompts import MovePrompts


class ExerciseWords:
    def __init__(self, catalog: Catalog, attempt: Attempt) -> None:
        self._catalog, self._attempt, self._exercise = catalog, attempt, attempt.exercise
        self._describe = MovePrompts(catalog, attempt.exercise.seating).outcome

    def opening(self) -> list[TextLine]:
        exercise, catalog = self._exercise, self._catalog
        view, names = exercise.view, exercise.seating.names
        if isinstance(exercise, Mistake):
            return [self._barry(f"opening.{view.phase}", round=view.round)]
        assert view.seat is not None
        partner = names[view.rules.partner(view.seat)]
        return [TextLine(catalog("practice.opening.puzzle", partner=partner), Tone.COACH)]

    def task(self) -> str:
        """What to do now, in a sentence. Nothing once there is a verdict."""
        attempt = self._attempt
        if attempt.verdict:
            return ""
        if isinstance(self._exercise, Puzzle):
            return self._catalog("practice.task.puzzle", count=len(attempt.view.hand))
        return self._catalog(f"practice.task.{attempt.view.phase}")

    def move(self, draft: Draft) -> TextLine:
        return TextLine(self._describe(draft), Tone.STORY, draft.seat)

    def verdict(self) -> list[TextLine]:
        attempt, exercise, verdict = self._attempt, self._exercise, self._attempt.verdict
        if verdict is None or verdict is Verdict.PENDING:
            return []
        if verdict is Verdict.SHOWN:
            return self._lesson(exercise) if isinstance(exercise, Puzzle) else []
        key = "joker-last" if self._is_left_with_jokers() else verdict
        tone = Tone.GOOD_NEWS if verdict.is_success else Tone.BAD_NEWS
        lines = [TextLine(self._catalog(f"practice.verdict.{key}"), tone)]
        if isinstance(exercise, Puzzle):
            # Another way to win may have done without the idea.
            cards = [draft.card for draft in attempt.moves]
            is_as_stored = cards == [play.card for play in exercise.solution]
            return (
                [*lines, *self._lesson(exercise)] if verdict.is_success and is_as_stored else lines
            )
        if verdict is Verdict.RIGHT:
            lines += [TextLine(self._reason(exercise), Tone.COACH), *self._then(exercise)]
        return lines

    def hint(self, number: int) -> list[TextLine]:
        """Each tells more than the last. Nothing when only the answer is left."""
        exercise, attempt = self._exercise, self._attempt
        if not attempt.moves:
            if number == 1 and isinstance(exercise, Puzzle):
                return [self._idea(exercise)]
            if number == 1 and isinstance(exercise, Mistake):
                return self._then(exercise)
            number -= 1
        if number > 1 or attempt.view.phase is Phase.GIVE or len(set(attempt.view.hand)) == 1:
            return []
        card = self._catalog(f"basics.the_card.{attempt.answer[0].card}")
        return [self._barry("hint.card", card=card)]

    def answer(self) -> list[TextLine]:
        exercise = self._exercise
        steps = [TextLine(self._describe(draft)) for draft in self._attempt.answer]
        if isinstance(exercise, Mistake):
            reason = TextLine(self._reason(exercise), Tone.COACH)
            return [self._label("answer.mistake"), *steps, reason, *self._then(exercise)]
        return [self._label("answer.puzzle"), *steps]

    def _is_left_with_jokers(self) -> bool:
        view = self._attempt.view
        only_jokers = set(view.hand) == {JOKER} and not may_win_with(view.rules, JOKER)
        return self._attempt.verdict is Verdict.WIN_LOST and only_jokers

    def _lesson(self, puzzle: Puzzle) -> list[TextLine]:
        name = self._catalog(f"practice.idea.{puzzle.idea}.name")
        return [TextLine(name, Tone.CHAPTER), self._idea(puzzle)]

    def _idea(self, puzzle: Puzzle) -> TextLine:
        return self._barry(f"idea.{puzzle.idea}.tip")

    def _then(self, mistake: Mistake) -> list[TextLine]:
        """What was played in the game, and what it cost."""
        move = self._describe(Draft.of(mistake.view, mistake.played))
        return [self._label("then", count=points_lost(mistake)), TextLine(move)]

    def _reason(self, mistake: Mistake) -> str:
        view, better = mistake.view, mistake.better
        advice = Advice(better, explain_difference(view, better, mistake.played, mistake.loss))
        return hint_reason(self._catalog, mistake.seating, view, advice)

    def _label(self, key: str, **values: object) -> TextLine:
        """For the moves that follow it with no gap."""
        return TextLine(self._catalog(f"practice.{key}", **values), Tone.TABLE)

    def _barry(self, key: str, **values: object) -> TextLine:
        return TextLine(self._catalog(f"practice.{key}", **values), Tone.COACH)


def points_lost(mistake: Mistake) -> int:
    """Wins in 100 games."""
    return max(1, round(100 * mistake.loss))
