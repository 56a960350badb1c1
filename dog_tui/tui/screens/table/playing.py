"""A game in progress, whatever the layout: its status, its board, and the move being chosen."""

from collections.abc import Sequence

from textual.timer import Timer

from dog_engine.board import HOME
from dog_engine.dogs import Dog, each_dog
from dog_engine.events import Folded, Played
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft
from dog_tui.draft.selection import Selection
from dog_tui.prompt import types as cmd
from dog_tui.tui.drawing.board import BoardFrame
from dog_tui.tui.drawing.empty_board import Hole
from dog_tui.tui.drawing.seat_styles import team_scores
from dog_tui.tui.screens.table import game_status
from dog_tui.tui.screens.table.base import SittingScreen
from dog_tui.tui.screens.table.move_panel_content import GamePanel
from dog_tui.tui.screens.table.option_rows import offers
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.widgets.board_view import BoardView

_SECONDS_TO_RESULT = 3.0


class PlayingScreen(SittingScreen):
    board: BoardView

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.selection = Selection()
        self.panel = GamePanel(sitting, self.selection)
        self._clock: Timer | None = None

    @property
    def view(self) -> SeatView:
        assert self.session.view
        return self.session.view

    @property
    def goes_on_to_result(self) -> bool:
        """Whether the result follows the last card by itself."""
        return self.app.settings.animation

    @property
    def takes_question_back(self) -> bool:
        """Whether going back withdraws a question, rather than a step of the move."""
        session = self.session
        return bool(session.question) and session.can_go_back and self.selection.slot is None

    def frame(self, previewed: Draft | None, *, marks_choice: bool = True) -> BoardFrame:
        """`marks_choice`: with the chosen dog, and the holes that it is offered."""
        selection, laid = self.selection, self.sitting.cards_laid
        return BoardFrame(
            self.view.pack,
            self.sitting.recent_trips,
            laid[-1] if laid else None,
            previewed.trips if previewed else (),
            selection.dog if marks_choice else None,
            offers=offers(selection) if marks_choice else (),
        )

    def show_game(self, frame: BoardFrame) -> None:
        """The status bar and the board."""
        session, view, marks = self.session, self.view, self.sitting.marks
        show_status = self.status_bar.show if view.winners else self.show_status
        me = None if session.whose_game else view.seat
        show_status(
            game_status.turn_badge(session, marks, view),
            *game_status.round_details(session, view),
            standings=team_scores(self.catalog, marks, view.board, me),
        )
        labels = game_status.player_labels(session, marks, view, self.sitting.caught)
        self.board.show(marks, frame, labels)
        self._keep_clock_running()

    def show_laid(self, laid: Sequence[Played | Folded]) -> None:
        """Has the dogs run for the cards that were laid just now."""
        if (view := self.session.view) and laid and self.is_mounted:
            moves = [card for card in laid if isinstance(card, Played)]
            self.board.animate_moves(self.sitting.marks, view.pack, moves)
        if laid and self.session.finished and self.goes_on_to_result:
            self.set_timer(_SECONDS_TO_RESULT, self.show_result)

    def show_bubble(self, seat: int, text: str) -> None:
        if self.is_mounted:
            self.board.show_reaction(seat, text)

    def show_result(self) -> None:
        if self.is_active and self.session.finished:
            self.sitting.run(cmd.OpenPage(cmd.Page.RESULT))

    def dog_at(self, target: object) -> Dog | None:
        """The dog that was pointed at, or the one that stands in that hole."""
        if isinstance(target, Dog):
            return target
        dogs = (
            dog
            for dog, place in each_dog(self.view.pack)
            if place != HOME and Hole.under(dog.seat, place) == target
        )
        return next(dogs, None)

    def point_at(self, target: object) -> bool:
        """Whether that part of the board stands for an option, which is then chosen."""
        if (dog := self.dog_at(target)) and self.selection.point_at_dog(dog):
            return True
        return isinstance(target, Hole) and self.selection.point_at_hole(*target)

    def selection_changed(self) -> None:
        self.board.skip_animation()
        self.panel.problem = ""
        draft = self.selection.draft
        if draft and self.selection.is_unasked:
            draft = Draft(draft.view)  # Typed words still begin a move, and answer no question.
        if draft is not None and draft is not self.session.draft:
            self.session.run(cmd.ShowDraft(draft))
        self.show()

    def _keep_clock_running(self) -> None:
        """An idle screen has no timer, and so writes nothing."""
        if self.session.seconds_left() is not None:
            self._clock = self._clock or self.set_interval(1, self.show)
        elif self._clock:
            self._clock.stop()
            self._clock = None
