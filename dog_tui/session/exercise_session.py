"""The session at an exercise. Moves are made as at any table; Barry judges them, not a host."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from dog_engine.actions import Action, Give, Play
from dog_engine.review import Decision, grade_attempt
from dog_net.client.events import Update
from dog_net.protocol.requests import Rematch
from dog_net.worker.process import WorkerError, WorkerProcess
from dog_tui.draft.draft import Draft
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.practice.attempt import Attempt, Verdict
from dog_tui.learning.practice.exercise import Exercise, ExerciseOutcome, Mistake
from dog_tui.learning.practice.wording import ExerciseWords
from dog_tui.prompt import types as cmd
from dog_tui.prompt.moves.reading import ParseError
from dog_tui.prompt.moves.spec import OutOfTurn
from dog_tui.prompt.preview import Preview
from dog_tui.prompt.vocabulary import words_of
from dog_tui.session import menu_action
from dog_tui.session.exercise_client import ExerciseClient
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Exit, NextChapter, Question, QuestionKind, Result, refusal
from dog_tui.settings.model import SettingsStore

# What an exercise offers, as the commands that come nearest to it at a table.
_COMMANDS: dict[str, cmd.Command] = {
    "hint": cmd.Hint(),
    "answer": cmd.AutoMove(),
    "take_back": cmd.UndoMove(),
    "again": cmd.Send(Rematch()),
    "next": cmd.SkipChapter(),
    "look": cmd.Query(cmd.QueryKind.LOOK),
    "rules": cmd.Query(cmd.QueryKind.RULES),
    "leave": cmd.LeaveTable(),
}
_AS_AT_A_TABLE = (
    cmd.MoveCommand | cmd.Answer | cmd.RunLine | cmd.OpenPage | cmd.ChangeSetting | cmd.NextTheme
)


class ExerciseSession(PlayerSession):
    def __init__(
        self,
        exercise: Exercise,
        store: SettingsStore,
        *,
        on_outcome: Callable[[ExerciseOutcome], object] | None = None,
        has_next: bool = False,
        numbered: bool = False,
    ) -> None:
        self.attempt = Attempt(exercise)
        self._actions: list[Action] = []  # Sent, and not yet judged.
        super().__init__(
            ExerciseClient(self.attempt, self._actions.append), store, numbered=numbered
        )
        self._on_outcome, self._has_next = on_outcome, has_next
        self._reported: ExerciseOutcome | None = None
        self._worker = WorkerProcess()
        self._follow_attempt()

    @property
    def wording(self) -> ExerciseWords:
        return ExerciseWords(self.catalog, self.attempt)

    @property
    def proposes_answer(self) -> bool:
        return self.attempt.follows_answer and self._proposes

    @property
    def task(self) -> str:
        return self.catalog("practice.task.answer") if self.proposes_answer else self.wording.task()

    @property
    def marks_turn(self) -> bool:
        return False

    @property
    def question(self) -> Question | None:
        return super().question or self._what_next()

    def menu(self) -> list[menu_action.Action]:
        attempt = self.attempt
        keys = ["answer"] if attempt.verdict else ["hint", "answer"]
        keys += ["take_back"] * (len(attempt.moves) > 1) + ["again"] * bool(attempt.moves)
        return self._offers(*keys, "next", "look", "rules", "leave")

    def preview(self, text: str) -> Preview:
        if self.attempt.verdict or self._own_command(text):
            return Preview(completion=super().preview(text).completion)
        return super().preview(text)

    def run_line(self, text: str) -> Result:
        command = self._own_command(text)
        return self.run(command) if command else super().run_line(text)

    def run(self, command: cmd.Command) -> Result:
        attempt = self.attempt
        match command:
            case cmd.LeaveTable():
                return Result(effect=Exit())
            case cmd.SkipChapter():
                return Result(effect=NextChapter() if self._has_next else Exit())
            case cmd.Query():
                result = super().run(command)
                # The bots' advice would give the answer away without its being counted.
                return self.run(cmd.Hint()) if result.pending else result
            case cmd.Hint() | cmd.AutoMove() | cmd.UndoMove() | cmd.Send() if (
                attempt.verdict is Verdict.PENDING
            ):
                return self._no_move_now()
            case cmd.Hint():
                return self._hint()
            case cmd.AutoMove():
                return self._show_answer()
            case cmd.UndoMove():
                return self._go_back(attempt.take_back)
            case cmd.Send((Rematch(),)):
                return self._go_back(attempt.start_again)
            case cmd.Choose() if attempt.verdict:
                return self._no_move_now()
        if not isinstance(command, _AS_AT_A_TABLE):
            return refusal(self.catalog("practice.not_here"))
        result = super().run(command)
        return self._play(self._actions.pop()) if self._actions else result

    def close(self) -> None:
        self._worker.close()
        super().close()

    def _play(self, action: Action) -> Result:
        attempt, draft = self.attempt, Draft.of(self.attempt.view, action)
        attempt.play(draft)
        self._follow_attempt()
        lines = [self.wording.move(draft), *self.wording.verdict()]
        return Result(lines, pending=self._grade if attempt.verdict is Verdict.PENDING else None)

    async def _grade(self) -> Result:
        mistake, action = self.attempt.exercise, self.attempt.moves[-1].action
        assert isinstance(mistake, Mistake)
        is_fault = True  # Of folding, where an idle Jack would have kept the hand.
        if isinstance(action, Play | Give):
            is_fault = (await self._decision(mistake, action)).grade.is_fault
        self.attempt.settle(is_fault)
        self._follow_attempt()
        return Result(self.wording.verdict())

    async def _decision(self, mistake: Mistake, action: Play | Give) -> Decision:
        try:
            return await self._worker.run(grade_attempt, mistake.view, action, mistake.better)
        except WorkerError:  # A thread makes the screen sluggish, but that beats no verdict.
            return await asyncio.to_thread(grade_attempt, mistake.view, action, mistake.better)

    def _hint(self) -> Result:
        attempt = self.attempt
        if attempt.follows_answer or (attempt.verdict and not attempt.verdict.is_failure):
            return self._show_answer()
        if attempt.verdict:
            attempt.take_back()
        if not (hint := self.wording.hint(attempt.take_hint())):
            return self._show_answer()
        self._follow_attempt()
        return Result(hint)

    def _show_answer(self) -> Result:
        self.attempt.show_answer()
        self._follow_attempt()
        return Result(self.wording.answer())

    def _go_back(self, step: Callable[[], None]) -> Result:
        if not (self.attempt.moves or self.attempt.follows_answer or self.can_go_back):
            return refusal(self.catalog("practice.nothing_played"))
        step()
        self._follow_attempt()
        key = "taken_back" if self.attempt.moves else "from_the_start"
        return Result([TextLine(self.catalog(f"practice.{key}"), Tone.STORY)])

    def _follow_attempt(self) -> None:
        attempt = self.attempt
        self.withdraw_question()
        self._move.drop()
        self.handle(Update(self.client.table, attempt.view))
        if attempt.follows_answer and not attempt.verdict:
            draft = replace(attempt.answer[0], previous=Draft(attempt.view))
            self._move.draft = draft
            self.confirm(self.catalog("prompt.play_it"), cmd.Choose(draft), QuestionKind.MOVE)
        if attempt.outcome and attempt.outcome is not self._reported and self._on_outcome:
            self._reported = attempt.outcome
            self._on_outcome(attempt.outcome)

    def _what_next(self) -> Question | None:
        verdict, onward = self.attempt.verdict, "next" if self._has_next else "leave"
        if verdict is None:
            return None
        text = self.catalog(f"practice.in_short.{verdict}")
        if verdict is Verdict.PENDING:
            return Question(QuestionKind.VERDICT, text, (), _COMMANDS["hint"])
        if verdict.is_failure:
            retry = "take_back" if len(self.attempt.moves) > 1 else "again"
            answers = self._offers(retry, "answer", onward)
        elif verdict is Verdict.AS_GOOD:
            answers = self._offers(onward, "answer", "again")
        else:
            answers = self._offers(*dict.fromkeys((onward, "again", "leave")))
        assert answers[0].command
        return Question(QuestionKind.VERDICT, text, tuple(answers), answers[0].command)

    def _offers(self, *keys: str) -> list[menu_action.Action]:
        return [
            menu_action.Action(key, self.catalog(f"practice.offer.{key}"), _COMMANDS[key])
            for key in keys
            if key != "next" or self._has_next
        ]

    def _own_command(self, text: str) -> cmd.Command | None:
        """For the words that only an exercise knows, and the numbers of what it offers."""
        question, typed = self.question, words_of(text)
        if self._numbered and question and question.kind is QuestionKind.VERDICT:
            for number, answer in enumerate(question.answers, 1):
                if typed == (str(number),):
                    return answer.command
        for key, phrases in self.catalog.entry("practice.typed").items():
            if typed in map(words_of, phrases.split(",")):
                return _COMMANDS[key]
        return None

    def _explain(self, error: ParseError, line: str) -> Result:
        return (
            self._no_move_now() if isinstance(error, OutOfTurn) else super()._explain(error, line)
        )

    def _no_move_now(self) -> Result:
        is_pending = self.attempt.verdict is Verdict.PENDING
        return refusal(self.catalog(f"practice.{'in_short.pending' if is_pending else 'no_move'}"))
