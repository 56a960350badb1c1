"""The answer to a fault: a replay that opens just before it, with both moves to compare."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size

from dog_engine.review import Decision
from dog_net.storage.finished_games import FinishedGame
from dog_tui.draft.draft import Draft
from dog_tui.language.seating import Seating
from dog_tui.learning.review.wording import ReviewWords
from dog_tui.tui.drawing.board import BoardFrame
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.text_cells import wrap
from dog_tui.tui.screens.dialogs import TextDialog
from dog_tui.tui.screens.replay import ReplayScreen
from dog_tui.tui.widgets.move_panel import PanelContent, plain_row

_AROUND_COMMENT = Size(3, 2)  # Its padding and its rule, at most.


class AnswerScreen(ReplayScreen):
    """A decision that was no fault has only its own move."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "compare", "compare", key_display="↑↓"),
        Binding("w", "why", "why", key_display="w"),
        Binding("up,tab", "compare", show=False),
    ]

    def __init__(self, game: FinishedGame, seating: Seating, decision: Decision) -> None:
        super().__init__(game, seating)
        self.replay.go_to_entry(decision.entry)
        self.shows_hands = False
        self._wording = ReviewWords(self.catalog, seating)
        self._decision, self._step = decision, self.replay.step
        self._shows_better = decision.better is not None

    @property
    def _move(self) -> Draft | None:
        """The one on the board. None once the replay has moved on."""
        decision = self._decision
        move = decision.better.action if decision.better and self._shows_better else decision.played
        return Draft.of(decision.view, move) if self.replay.step == self._step else None

    @property
    def _comment(self) -> str:
        decision, wording = self._decision, self._wording
        return wording.explanation(decision) if decision.better else wording.judgement(decision)

    @property
    def _has_room_for_comment(self) -> bool:
        """All of it, in the story's place. Otherwise it gets a page of its own."""
        room = self.area.arrangement.story - _AROUND_COMMENT
        return room.width > 0 and len(wrap(self._comment, room.width)) <= room.height

    def on_mount(self) -> None:
        self.area.lesson.styles.max_height = "100%"
        self.call_after_refresh(self.action_why)

    def heading(self) -> str:
        return self.catalog("review.badge") if self._move else super().heading()

    def footer_words(self) -> dict[str, str]:
        # Beside a move, "Enter play" would seem to play that move and not the replay.
        hidden = {"run": ""} if self._move else {}
        if self._decision.better is None or self._has_room_for_comment:
            hidden["why"] = ""
        elif not self.area.arrangement.story_is_beside:  # A narrow footer would leave it out.
            hidden |= dict.fromkeys(("step", "compare", "catch", "hands"), "")
        return super().footer_words() | hidden | ({} if self._decision.better else {"compare": ""})

    def most_cards(self) -> int:
        return len(self.replay.view.hand) if self._move else super().most_cards()

    def show(self) -> None:
        super().show()
        self.area.lesson.show(self._comment if self._move and self._has_room_for_comment else "")

    def frame(self) -> BoardFrame:
        move = self._move
        return BoardFrame(self.replay.view.pack, preview=move.trips) if move else super().frame()

    def chosen_slot(self) -> int | None:
        move = self._move
        hand = self.replay.view.hand
        return hand.index(move.card) if move and move.card in hand else None

    def panel(self) -> PanelContent:
        if self._move is None:
            return super().panel()
        catalog, decision, wording = self.catalog, self._decision, self._wording
        played = catalog("review.row.played", move=wording.played(decision))
        rows = [plain_row(played, not self._shows_better, None)]
        if decision.better:
            better = catalog("review.row.better", move=wording.better_move(decision))
            rows.insert(0, plain_row(better, self._shows_better, None))
        is_told = decision.better or self._has_room_for_comment
        notes = [] if is_told else [[Span(self._comment, "coach")]]
        return PanelContent((), rows, notes, wraps_all=True)

    def action_why(self) -> None:
        if self._decision.better and not self._has_room_for_comment:
            self.app.push_screen(TextDialog("", self._wording.answer(self._decision), self.marks))

    def action_compare(self) -> None:
        self._shows_better = self._decision.better is not None and not self._shows_better
        self.replay.go(self._step)
        self.show()
