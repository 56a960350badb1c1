"""From a way into the game to its screen. Screens are imported when first needed."""

from functools import partial

from dog_tui.launch.api import Opening, Way
from dog_tui.screens.arriving import Arriving, Joining
from dog_tui.screens.finder import Finder
from dog_tui.screens.shell import Screen, Shell
from dog_tui.screens.title import Title


def open_first_screen(shell: Shell, opening: Opening) -> None:
    shell.push(_from_command_line(shell, opening))


def _from_command_line(shell: Shell, opening: Opening) -> Screen:
    match opening:
        case Opening(Way.TITLE):
            return Title(shell, lambda way: shell.push(_from_title(shell, way)))
        case Opening(Way.SOLO):
            return Arriving(shell, shell.launcher.solo)
        case Opening(Way.RESUME):
            return Arriving(shell, shell.launcher.resume)
        case Opening(Way.JOIN, address=str(address)):
            return Joining(shell, address, opening.watch)
        case Opening(Way.JOIN):
            return Finder(shell, opening.watch, at_once=True)
        case Opening(Way.REPLAY) if opening.game:
            from dog_tui.screens.shelves import replay_screen

            return replay_screen(shell, opening.game)
    return _from_title(shell, opening.way)


def _from_title(shell: Shell, way: Way) -> Screen:
    launcher = shell.launcher
    match way:
        case Way.HOST:
            return Arriving(shell, launcher.host)
        case Way.JOIN:
            return Finder(shell)
        case Way.RESUME:
            from dog_tui.screens.shelves import SavesPage

            return SavesPage(
                shell, lambda save: shell.push(Arriving(shell, partial(launcher.resume, save)))
            )
        case Way.REPLAY:
            from dog_tui.screens.shelves import GamesPage

            return GamesPage(shell)
        case Way.LEARN:
            from dog_tui.screens.course import Course

            shell.change_settings(tutorial_offered=True)
            return Course(shell, lambda: shell.push(Arriving(shell, launcher.solo)))
    return Arriving(shell, partial(launcher.solo, lobby=True))
