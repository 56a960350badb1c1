"""One position to try, line by line."""

from collections.abc import Callable

from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.practice import Exercise, ExerciseOutcome
from dog_tui.plain.console import Console
from dog_tui.plain.menu import numbered
from dog_tui.plain.pages import show_settings
from dog_tui.prompt import types as cmd
from dog_tui.prompt.moves.listing import question_with_answers
from dog_tui.session.exercise_session import ExerciseSession
from dog_tui.session.results import Exit, NextChapter, Open, QuestionKind


async def try_exercise(
    console: Console,
    exercise: Exercise,
    heading: str = "",
    *,
    on_outcome: Callable[[ExerciseOutcome], object] | None = None,
    has_next: bool = False,
) -> bool:
    """Whether the player wants the next one, rather than to stop. Raises `EndOfInput`."""
    session = ExerciseSession(
        exercise, console.store, on_outcome=on_outcome, has_next=has_next, numbered=True
    )
    try:
        console.tell([TextLine(heading, Tone.CHAPTER)] * bool(heading))
        console.tell(
            [*session.wording.opening(), *session.run(cmd.Query(cmd.QueryKind.LOOK)).lines[:-1]]
        )
        console.say(console.catalog("practice.plain.how"))
        while True:
            result = session.run_line(line) if (line := await console.ask(*_ask(session))) else None
            if result and result.pending:
                console.tell(result.lines)
                result = await result.pending()
            console.tell(result.lines if result else ())
            match result and result.effect:
                case Exit() | NextChapter() as effect:
                    return isinstance(effect, NextChapter)
                case Open(cmd.Page.SETTINGS):
                    show_settings(console)
                case Open():
                    console.say(*console.catalog.entry("practice.plain.help"))
    finally:
        session.close()


def _ask(session: ExerciseSession) -> list[str]:
    question, draft = session.question, session.draft
    if question and question.kind is QuestionKind.VERDICT:
        labels = numbered([answer.label for answer in question.answers])
        return [session.catalog("practice.plain.what_now"), *labels]
    if question:
        text = question.yes_or_no
        if draft and session.proposes_answer:  # No board shows which of its moves is meant.
            text = f"{session.prompts.outcome(draft)} {text}"
        return [session.catalog("plain.yes_or_no", question=text)]
    assert draft
    task = [] if draft.card else [session.task]
    return [*task, *question_with_answers(session.context, draft)]
