"""Typed verbs that only a screen can answer."""

from dog_net.protocol.codes import Stage
from dog_tui.commands.types import Page
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.launch.invitation_text import directions
from dog_tui.screens.replay import ReplayScreen
from dog_tui.screens.review import ReviewPage
from dog_tui.screens.settings import SettingsPage
from dog_tui.screens.table.help import help_lines
from dog_tui.screens.table.pane import TableSide


def grant(side: TableSide, wish: Page) -> list[TextLine]:
    """Returns what there is to say about it."""
    shell, game = side.shell, side.session.finished
    match wish:
        case Page.HELP:
            side.reader.toggle_help(help_lines(side.session))
        case Page.LOG:
            side.reader.open_log()
        case Page.SETTINGS:
            shell.push(SettingsPage(shell, at_table=True))
        case Page.INVITATION if side.visit and side.visit.invitation:
            return [TextLine(text) for text, _ in directions(side.words, side.visit.invitation)]
        case Page.STATISTICS if side.session.table.stage is Stage.OVER:
            side.result_is_shown = True
        case Page.REPLAY if game:
            shell.push(ReplayScreen(shell, game, side.session.seating))
        case Page.REVIEW if game and side.session.seating.me is not None:
            shell.push(ReviewPage(shell, game, side.session.seating))
        case _:
            return [TextLine(side.words("screens.not_here"), Tone.PROBLEM)]
    return []
