"""From a way into the game to its screen. Screens are imported when first needed."""

from functools import partial

from dog_tui.launch.api import StartMode, StartRequest
from dog_tui.screens.arriving import Arriving, Joining
from dog_tui.screens.finder import Finder
from dog_tui.screens.shell import Screen, Shell
from dog_tui.screens.title import Title


def open_first_screen(shell: Shell, opening: StartRequest) -> None:
    shell.push(_from_command_line(shell, opening))


def _from_command_line(shell: Shell, opening: StartRequest) -> Screen:
    match opening:
        case StartRequest(StartMode.TITLE):
            return Title(shell, lambda way: shell.push(_from_title(shell, way)))
        case StartRequest(StartMode.SOLO):
            return Arriving(shell, shell.launcher.solo)
        case StartRequest(StartMode.RESUME):
            return Arriving(shell, shell.launcher.resume)
        case StartRequest(StartMode.JOIN, address=str(address)):
            return Joining(shell, address, opening.watch)
        case StartRequest(StartMode.JOIN):
            return Finder(shell, opening.watch, at_once=True)
        case StartRequest(StartMode.REPLAY) if opening.game:
            from dog_tui.screens.shelves import replay_screen

            return replay_screen(shell, opening.game)
    return _from_title(shell, opening.mode)


def _from_title(shell: Shell, way: StartMode) -> Screen:
    launcher = shell.launcher
    match way:
        case StartMode.HOST:
            return Arriving(shell, launcher.host)
        case StartMode.JOIN:
            return Finder(shell)
        case StartMode.RESUME:
            from dog_tui.screens.shelves import SavesPage

            return SavesPage(
                shell, lambda save: shell.push(Arriving(shell, partial(launcher.resume, save)))
            )
        case StartMode.REPLAY:
            from dog_tui.screens.shelves import GamesPage

            return GamesPage(shell)
        case StartMode.LEARN:
            from dog_tui.screens.course import Course

            shell.change_settings(tutorial_offered=True)
            return Course(shell, lambda: shell.push(Arriving(shell, launcher.solo)))
    return Arriving(shell, partial(launcher.solo, lobby=True))
