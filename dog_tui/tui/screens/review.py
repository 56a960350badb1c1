"""The few moves of mine where the strongest bot would have done clearly better."""

from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from dog_engine.bots.review import Decision, Review, review
from dog_net.host.worker_process import WorkerProcess
from dog_net.storage.finished_games import FinishedGame
from dog_tui.i18n.seating import Seating
from dog_tui.move_draft.draft import Draft
from dog_tui.text.hint_reasons import hint_reason
from dog_tui.text.move_prompts import MovePrompts
from dog_tui.tui.drawing.board import BoardFrame
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.screens.replay import ReplayScreen
from dog_tui.tui.screens.table.option_rows import plain_row
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.move_panel import PanelContent

_BAR = 20


class ReviewScreen(MenuScreen):
    def __init__(self, game: FinishedGame, seating: Seating) -> None:
        super().__init__()
        self._game, self._seating = game, seating
        self._progress, self._is_done = Review(0, 1, (), (), ()), False

    def on_mount(self) -> None:
        self._review()

    def heading(self) -> str:
        return self.words("menus.review")

    def intro(self) -> list[str]:
        done, total, misses = self._progress.done, self._progress.total, self._progress.faults
        if self._is_done:
            return [
                self.words(f"screens.review.{'found' if misses else 'none'}", count=len(misses))
            ]
        filled = _BAR * done // max(1, total)
        return [self.words("screens.review.working"), f"{'█' * filled}{'░' * (_BAR - filled)}"]

    def items(self) -> list[MenuItem]:
        return [*map(self._item, self._progress.faults), self.back_item()] if self._is_done else []

    def _item(self, miss: Decision) -> MenuItem:
        assert miss.better
        words, outcome = self.words, MovePrompts(self.words, self._seating).outcome
        played, better = (
            outcome(Draft.of(miss.view, each)) for each in (miss.played, miss.better.action)
        )
        return MenuItem(
            str(miss.entry),
            words("screens.review.item", round=miss.view.round, move=played),
            lambda: self.app.push_screen(MissScreen(self._game, self._seating, miss)),
            about=words("screens.review.about", move=better, points=round(100 * miss.loss)),
        )

    @work
    async def _review(self) -> None:
        assert self._seating.me is not None
        worker = WorkerProcess()
        try:
            async for progress in worker.stream(review, self._game.record, self._seating.me, 0):
                self._progress = progress
                self.show()
        finally:
            worker.close()
        self._is_done = True
        self.show()


class MissScreen(ReplayScreen):
    """A replay that opens just before a move, and shows it beside the better one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "compare", "compare", key_display="↑↓"),
        Binding("up,tab", "compare", show=False),
    ]

    def __init__(self, game: FinishedGame, seating: Seating, miss: Decision) -> None:
        assert miss.better
        super().__init__(game, seating)
        self.replay.go_to_entry(miss.entry)
        self.shows_hands = False
        self._miss, self._step, self._shown = miss, self.replay.step, "better"
        self._moves = {
            "better": Draft.of(miss.view, miss.better.action),
            "played": Draft.of(miss.view, miss.played),
        }

    def frame(self) -> BoardFrame:
        if self.replay.step != self._step:
            return super().frame()
        return BoardFrame(self.replay.view.pack, preview=self._moves[self._shown].trips)

    def panel(self) -> PanelContent:
        if self.replay.step != self._step:
            return super().panel()
        words, miss, outcome = self.words, self._miss, MovePrompts(self.words, self.seating).outcome
        assert miss.better
        rows = [
            plain_row(words(f"screens.review.{key}", move=outcome(draft)), key == self._shown, key)
            for key, draft in self._moves.items()
        ]
        return PanelContent(
            (), rows, [[Span(hint_reason(words, self.seating, miss.view, miss.better), "faint")]]
        )

    def action_compare(self) -> None:
        self._shown = "played" if self._shown == "better" else "better"
        self.show()
