"""Picks the screen for a start mode. Each screen is imported when it is first needed."""

from collections.abc import Sequence
from functools import partial

from textual.screen import Screen

from dog_tui.flows.api import Launcher, StartMode, StartRequest
from dog_tui.settings.model import SettingsStore
from dog_tui.tui.app import DogApp


def make_app(launcher: Launcher, store: SettingsStore, start: StartRequest) -> DogApp:
    return DogApp(launcher, store, partial(_from_command_line, start))


def _from_command_line(start: StartRequest, app: DogApp) -> Screen[None]:
    if start.mode is StartMode.TITLE:
        from dog_tui.tui.screens.title import TitleScreen

        return TitleScreen(lambda *choice: app.push_screen(_from_title(app, *choice)))
    from dog_tui.tui.screens.connecting import ConnectingScreen, JoiningScreen

    match start:
        case StartRequest(StartMode.SOLO):
            return ConnectingScreen(app.launcher.solo)
        case StartRequest(StartMode.RESUME):
            return ConnectingScreen(app.launcher.resume)
        case StartRequest(StartMode.JOIN, address=str(address)):
            return JoiningScreen(partial(app.launcher.join, address, watch=start.watch))
        case StartRequest(StartMode.JOIN):
            from dog_tui.tui.screens.find_table import FindTableScreen

            return FindTableScreen(start.watch, joins_only_table=True)
        case StartRequest(StartMode.REPLAY) if start.game:
            from dog_tui.tui.screens.replay import ReplayScreen

            return ReplayScreen(start.game)
        case StartRequest(StartMode.REVIEW) if start.game:
            from dog_tui.tui.screens.review import ReviewScreen

            return ReviewScreen.of_kept_game(app.catalog, start.game, start.seat)
    return _from_title(app, start.mode)


def _from_title(app: DogApp, mode: StartMode, companions: Sequence[str] = ()) -> Screen[None]:
    from dog_tui.tui.screens.connecting import ConnectingScreen

    match mode:
        case StartMode.HOST:
            return ConnectingScreen(app.launcher.host)
        case StartMode.JOIN:
            from dog_tui.tui.screens.find_table import FindTableScreen

            return FindTableScreen()
        case StartMode.RESUME:
            from dog_tui.tui.screens.saved_games import SavedGamesScreen

            return SavedGamesScreen()
        case StartMode.REPLAY:
            from dog_tui.tui.screens.finished_games import FinishedGamesScreen

            return FinishedGamesScreen()
        case StartMode.LEDGER:
            from dog_tui.tui.screens.ledger import LedgerScreen

            return LedgerScreen()
        case StartMode.PRACTICE:
            from dog_tui.tui.screens.practice import PracticeScreen

            return PracticeScreen()
        case StartMode.LEARN:
            from dog_tui.tui.screens.tutorial import TutorialScreen

            return TutorialScreen()
    return ConnectingScreen(partial(app.launcher.solo, lobby=True, companions=companions))
