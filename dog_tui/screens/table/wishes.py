"""Typed verbs that only a screen can answer."""

from dog_net.protocol.codes import Stage
from dog_tui.i18n.catalog import LANGUAGES
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.launch.invitation_text import directions
from dog_tui.screens.replay import ReplayScreen
from dog_tui.screens.review import ReviewPage
from dog_tui.screens.settings import SettingsPage
from dog_tui.screens.table.help import help_lines
from dog_tui.screens.table.pane import TableSide
from dog_tui.session.results import Wish
from dog_tui.widgets.menu import turned


def grant(side: TableSide, wish: Wish, argument: str = "") -> list[TextLine]:
    """Returns what there is to say about it."""
    shell, game = side.shell, side.sitting.finished
    match wish:
        case Wish.HELP:
            side.reader.toggle_help(help_lines(side.sitting))
        case Wish.LOG:
            side.reader.open_log()
        case Wish.SETTINGS:
            shell.push(SettingsPage(shell, at_table=True))
        case Wish.THEME:
            return _switch(side, "theme", list(shell.shelf.themes), argument)
        case Wish.LANGUAGE:
            return _switch(side, "language", list(LANGUAGES), argument)
        case Wish.ADDRESS if side.visit and side.visit.invitation:
            return [TextLine(text) for text, _ in directions(side.words, side.visit.invitation)]
        case Wish.STATISTICS if side.sitting.table.stage is Stage.OVER:
            side.result_is_shown = True
        case Wish.REPLAY if game:
            shell.push(ReplayScreen(shell, game, side.sitting.seating))
        case Wish.REVIEW if game and side.sitting.seating.me is not None:
            shell.push(ReviewPage(shell, game, side.sitting.seating))
        case _:
            return [TextLine(side.words("screens.not_here"), Tone.PROBLEM)]
    return []


def _switch(side: TableSide, setting: str, values: list[str], wanted: str) -> list[TextLine]:
    """With none named, goes on to the next."""
    value = wanted.lower() or turned(values, getattr(side.shell.settings, setting), 1)
    if value not in values:
        text = side.words("screens.none_such", name=wanted, names=", ".join(values))
        return [TextLine(text, Tone.PROBLEM)]
    problem = side.shell.change_settings(**{setting: value})
    done = TextLine(f"{side.words(f'screens.settings.{setting}')}: {value}")
    return [done, TextLine(problem, Tone.PROBLEM)] if problem else [done]
