"""Lists of what is kept on disk: unfinished games to continue, and finished ones to replay."""

from collections.abc import Callable
from functools import partial

from dog_net.storage.finished_games import FinishedGame, KeptGame
from dog_net.storage.saved_games import SavedGame
from dog_tui.launch.api import LaunchError
from dog_tui.screens.pages import MenuPage, Question, hint
from dog_tui.screens.replay import ReplayScreen
from dog_tui.screens.shell import Shell
from dog_tui.text.notices import seating_of_game
from dog_tui.text.saved_games import game_summary, save_kind, when, winners_of
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.menu import GAP, Item
from dog_tui.widgets.sheet import Span


def replay_screen(shell: Shell, game: FinishedGame) -> ReplayScreen:
    return ReplayScreen(shell, game, seating_of_game(game))


class SavesPage(MenuPage):
    def __init__(self, shell: Shell, resume: Callable[[SavedGame], None]) -> None:
        super().__init__(shell)
        self._resume = resume
        self._saves, self.problems = shell.launcher.saves()

    def heading(self) -> str:
        return self.words("screens.title.resume")

    def intro(self) -> list[Span]:
        return [] if self._saves else [(self.words("screens.saves.none"), "")]

    def hints(self) -> list[Hint]:
        return super().hints() + [hint(self.words, "d", "delete", "delete")] * bool(self._saves)

    def items(self) -> list[Item]:
        items = [
            Item(
                str(save.path),
                f"{when(save.saved)}  {', '.join(save.names)}",
                partial(self._resume, save),
                about=self.words(f"screens.saves.{save_kind(save)}", round=save.round),
            )
            for save in self._saves
        ]
        return [*items, GAP, self.back_item()]

    def type(self, text: str) -> None:
        if text.lower() == "d":
            self.press("delete")
        else:
            super().type(text)

    def press(self, key: str) -> None:
        current = self.menu.current
        chosen = [save for save in self._saves if current and str(save.path) == current.id]
        if key != "delete" or not (chosen and current):
            return super().press(key)
        question = self.words("screens.saves.really_delete", game=current.label)
        answers = {self.words("screens.saves.delete"): partial(self._delete, chosen[0])}
        return self.shell.push(Question(self.shell, question, self.words("screens.back"), answers))

    def _delete(self, save: SavedGame) -> None:
        try:
            self.shell.launcher.delete_save(save)
        except LaunchError as error:
            self.problems = [str(error)]
        else:
            self._saves, self.problems = self.shell.launcher.saves()


class GamesPage(MenuPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._games, self.problems = shell.launcher.finished_games()

    def heading(self) -> str:
        return self.words("screens.title.replay")

    def intro(self) -> list[Span]:
        return [] if self._games else [(self.words("screens.replay.none"), "")]

    def items(self) -> list[Item]:
        return [*map(self._item, self._games), GAP, self.back_item()]

    def _item(self, kept: KeptGame) -> Item:
        game = kept.game
        winners = winners_of(self.words, game)
        label = f"{when(game.ended)}  {self.words('screens.replay.won', names=winners)}"
        about = game_summary(self.words, game)
        return Item(str(kept.path), label, partial(self._open, kept), about=about)

    def _open(self, kept: KeptGame) -> None:
        try:
            self.shell.push(replay_screen(self.shell, self.shell.launcher.load_game(kept)))
        except LaunchError as error:
            self.problems = [str(error)]
