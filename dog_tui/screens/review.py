"""The few moves of mine where the strongest bot would have done clearly better."""

from functools import partial

from dog_engine.bots.review import Miss, Progress, review
from dog_net.host.worker_process import WorkerProcess
from dog_net.storage.finished_games import FinishedGame
from dog_tui.i18n.seating import Seating
from dog_tui.move_draft.draft import Draft
from dog_tui.screens.pages import MenuPage
from dog_tui.screens.replay import ReplayScreen
from dog_tui.screens.shell import Shell
from dog_tui.text.move_prompts import MovePrompts
from dog_tui.widgets.menu import GAP, Item
from dog_tui.widgets.sheet import Span

_BAR = 20


class ReviewPage(MenuPage):
    def __init__(self, shell: Shell, game: FinishedGame, seating: Seating) -> None:
        super().__init__(shell)
        self._game, self._seating = game, seating
        self._progress = Progress(0, 1, ())
        self._done = False
        shell.spawn(self, self._review())

    def heading(self) -> str:
        return self.words("screens.result.review")

    def intro(self) -> list[Span]:
        done, total, misses = self._progress
        if self._done:
            key = "found" if misses else "none"
            return [(self.words(f"screens.review.{key}", count=len(misses)), "bold")]
        filled = _BAR * done // max(1, total)
        bar = f"{'█' * filled}{'░' * (_BAR - filled)} {done / max(1, total):.0%}"
        return [(self.words("screens.review.working"), ""), (bar, "accent")]

    def items(self) -> list[Item]:
        misses = [self._item(miss) for miss in self._progress.misses if self._done]
        return [*misses, GAP, self.back_item()] if misses else [self.back_item()]

    def _item(self, miss: Miss) -> Item:
        words, outcome = self.words, MovePrompts(self.words, self._seating).outcome
        played, better = (
            outcome(Draft.of(miss.view, a)) for a in (miss.played, miss.better.action)
        )
        return Item(
            str(miss.entry),
            words("screens.review.item", round=miss.view.round, move=played),
            partial(self._open, miss),
            about=words("screens.review.about", move=better, points=round(100 * miss.loss)),
        )

    def _open(self, miss: Miss) -> None:
        self.shell.push(ReplayScreen(self.shell, self._game, self._seating, miss))

    async def _review(self) -> None:
        assert self._seating.me is not None
        thinker = WorkerProcess()
        try:
            async for progress in thinker.stream(review, self._game.record, self._seating.me, 0):
                self._progress = progress
                self.shell.repaint()
        finally:
            thinker.close()
        self._done = True
