"""The game screen at one position to try: a puzzle, or a mistake of mine."""

from __future__ import annotations

from collections.abc import Callable

from dog_engine.actions import Play
from dog_engine.dogs import Trip
from dog_engine.events import Played
from dog_tui.draft.draft import Draft
from dog_tui.language.text_line import Tone
from dog_tui.learning.practice import Exercise, ExerciseOutcome
from dog_tui.prompt import types as cmd
from dog_tui.session.exercise_session import ExerciseSession
from dog_tui.session.results import NextChapter, Result
from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.screens.table.action_menus import open_menu
from dog_tui.tui.screens.table.controller import TableController
from dog_tui.tui.screens.table.game import GameScreen
from dog_tui.tui.widgets.status_bar import badge

_SHOWN_ANYWAY = (Tone.TYPED, Tone.STORY, Tone.GOOD_NEWS, Tone.BAD_NEWS)


class ExerciseScreen(GameScreen):
    """It may be pushed over any screen, and leaves those below as they are."""

    session: ExerciseSession

    def __init__(
        self,
        exercise: Exercise,
        heading: str = "",
        *,
        on_outcome: Callable[[ExerciseOutcome], object] | None = None,
        on_next: Callable[[], object] | None = None,
    ) -> None:
        """With `on_next` it offers to go on, and calls that once it has closed."""
        session = ExerciseSession(
            exercise, self.app.store, on_outcome=on_outcome, has_next=on_next is not None
        )
        super().__init__(_ExerciseController(self.app, session, self, on_next))
        self._heading = heading or self.catalog("screens.game.round", round=exercise.view.round)

    def on_mount(self) -> None:
        self.call_after_refresh(self.describe_board)

    def on_unmount(self) -> None:
        self.session.close()

    @property
    def task_text(self) -> str:
        return self.session.task

    def status(self) -> tuple[Span, list[str]]:
        verdict, colour = self.session.attempt.verdict, "badge"
        if verdict:
            colour = (
                "chosen" if verdict.is_success else "alarm" if verdict.is_failure else "dull_face"
            )
        key = verdict or ("shown" if self.session.proposes_answer else "open")
        return badge(self.catalog(f"practice.badge.{key}"), colour), [self._heading]

    def suggestions(self) -> list[str]:
        if self.session.attempt.verdict:
            return self.catalog.variants("practice.tip.verdict")
        return self.catalog.variants("practice.tip.open")

    def footer_words(self) -> dict[str, str]:
        if self.session.attempt.verdict and not self.prompt.value:
            hidden = {"sideways": "", "step_back": "", "up_or_down": ""}
            return hidden | ({"up_or_down": "choose"} if self.panel.answers else {"select": ""})
        return super().footer_words()

    def show_body(self) -> None:
        if self.session.attempt.verdict:
            self.selection.slot = None
        super().show_body()

    def draw_attention(self, count: int) -> None:
        """With no room for the story, what the board and the panel show needs no dialog."""
        lines = self.controller.lines[-count:]
        if self.story or any(line.tone not in _SHOWN_ANYWAY for line in lines):
            super().draw_attention(count)

    def action_clear_or_menu(self) -> None:
        if self.prompt.value:
            self.prompt.clear()
        else:
            open_menu(self.controller, self._heading, self.session.menu)

    def action_quit(self) -> None:
        self.controller.run(cmd.LeaveTable())


class _ExerciseController(TableController):
    """It has one screen, and no events to listen for."""

    session: ExerciseSession

    def __init__(
        self,
        app: DogApp,
        session: ExerciseSession,
        screen: ExerciseScreen,
        on_next: Callable[[], object] | None,
    ) -> None:
        super().__init__(
            app, session, lambda how: isinstance(how, NextChapter) and on_next and on_next()
        )
        self.screen = self._game_screen = screen
        self.add(session.wording.opening())

    @property
    def recent_trips(self) -> tuple[Trip, ...]:
        moves = self.session.attempt.moves
        return moves[-1].trips if moves else ()

    def show(self) -> None:
        self.app.show_screens()

    def run_line(self, line: str) -> None:
        """Unlike at a table, `quit` leaves only this screen: a table may be open below it."""
        self._apply(self.session.run_line(line), line)

    def _apply(self, result: Result, typed: str = "") -> None:
        attempt, laid_before = self.session.attempt, len(self.cards_laid)
        laid = [_played(draft) for draft in attempt.moves if isinstance(draft.action, Play)]
        self.cards_laid = list(laid)
        board = self._game_screen.area.board
        if len(laid) < laid_before:
            board.skip_animation()
        super()._apply(result, typed)
        if len(laid) > laid_before:
            board.animate_moves(self.marks, attempt.view.pack, laid[-1:])


def _played(draft: Draft) -> Played:
    assert draft.card and draft.played_as
    return Played(draft.seat, draft.card, draft.played_as, draft.trips)
