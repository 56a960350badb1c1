"""Asks before leaving a table, and what is to become of its game."""

from collections.abc import Callable
from functools import partial

from dog_net.client.events import LinkState
from dog_net.protocol.codes import Stage
from dog_net.storage.files import Saved
from dog_tui.screens.pages import Question
from dog_tui.screens.table.pane import TableSide


def ask_to_leave(side: TableSide, leave: Callable[[bool], None]) -> None:
    """`leave` is told whether to abandon the game. With nothing at stake, nothing is asked."""
    words, visit, table = side.words, side.visit, side.session.table
    ways = {"leave": False}
    warning = None
    if side.session.link.state is LinkState.CLOSED:
        return leave(False)
    if visit is None or table.me is None:
        case = "idle"
    elif not visit.ends_table:
        case = "guest" if table.stage is Stage.PLAYING else "idle"
    elif table.stage is Stage.PLAYING:
        if visit.saved not in (None, Saved.WHOLLY):
            warning = words(f"launch.saving_fails.{visit.saved}")
        case, ways = "host", {"anyway" if warning else "save": False, "abandon": True}
    elif visit.invitation:
        case = "closing"
    else:
        return leave(False)
    answers = {words(f"screens.leave.{way}"): partial(leave, ways[way]) for way in ways}
    question, stay = warning or words(f"screens.leave.{case}"), words("screens.leave.stay")
    return side.shell.push(Question(side.shell, question, stay, answers))
