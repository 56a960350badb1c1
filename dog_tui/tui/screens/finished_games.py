"""The finished games, to replay or to review."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from dog_net.storage.finished_games import FinishedGame, KeptGame
from dog_tui.learning.review.seat_choice import usual_seat
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.saved_games import game_summary, when, winners_of
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.screens.replay import ReplayScreen
from dog_tui.tui.screens.review import ReviewScreen
from dog_tui.tui.widgets.menu import MenuItem


class FinishedGamesScreen(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "review", "coach", key_display="c")]

    def __init__(self) -> None:
        super().__init__()
        self._games: list[KeptGame] = []

    def on_mount(self) -> None:
        self._games, self.problems = self.app.launcher.finished_games()

    def heading(self) -> str:
        return self.catalog("screens.title.replay")

    def intro(self) -> list[str]:
        return [] if self._games else [self.catalog("screens.replay.none")]

    def items(self) -> list[MenuItem]:
        return [*map(self._item, self._games), self.back_item()]

    def _item(self, kept: KeptGame) -> MenuItem:
        catalog, game = self.catalog, kept.game
        label = (
            f"{when(game.ended)}  {catalog('screens.replay.won', names=winners_of(catalog, game))}"
        )
        return MenuItem(
            str(kept.path),
            label,
            partial(self._open, kept, ReplayScreen),
            about=game_summary(catalog, game),
        )

    def footer_words(self) -> dict[str, str]:
        return {} if self._games else {"coach": ""}

    def action_review(self) -> None:
        for kept in self._games:
            if self.menu.current and self.menu.current.id == str(kept.path):
                seat = usual_seat(kept.game)
                self._open(kept, partial(ReviewScreen.of_kept_game, self.catalog, seat=seat))

    def _open(self, kept: KeptGame, screen: Callable[[FinishedGame], Screen[None]]) -> None:
        try:
            self.app.push_screen(screen(self.app.launcher.load_game(kept)))
        except LaunchError as error:
            self.problems = [str(error)]
            self.show()
