"""The finished games, to replay."""

from functools import partial

from dog_net.storage.finished_games import KeptGame
from dog_tui.launch.api import LaunchError
from dog_tui.text.saved_games import game_summary, when, winners_of
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.screens.replay import ReplayScreen
from dog_tui.tui.widgets.menu import MenuItem


class FinishedGamesScreen(MenuScreen):
    def __init__(self) -> None:
        super().__init__()
        self._games: list[KeptGame] = []

    def on_mount(self) -> None:
        self._games, self.problems = self.app.launcher.finished_games()

    def heading(self) -> str:
        return self.words("screens.title.replay")

    def intro(self) -> list[str]:
        return [] if self._games else [self.words("screens.replay.none")]

    def items(self) -> list[MenuItem]:
        return [*map(self._item, self._games), self.back_item()]

    def _item(self, kept: KeptGame) -> MenuItem:
        words, game = self.words, kept.game
        label = f"{when(game.ended)}  {words('screens.replay.won', names=winners_of(words, game))}"
        return MenuItem(
            str(kept.path), label, partial(self._open, kept), about=game_summary(words, game)
        )

    def _open(self, kept: KeptGame) -> None:
        try:
            self.app.push_screen(ReplayScreen(self.app.launcher.load_game(kept)))
        except LaunchError as error:
            self.problems = [str(error)]
            self.show()
