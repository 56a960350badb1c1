"""What a player is asked before leaving a table, and told afterwards."""

from dog_net.protocol.codes import Stage
from dog_net.protocol.table_state import TableState
from dog_net.storage.files import Saved
from dog_tui.commands import types as cmd
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import TableHandle
from dog_tui.session.actions import Action
from dog_tui.session.results import Question, QuestionKind

_LEAVE = cmd.Leave(confirmed=True)
_ABANDON = cmd.Leave(abandon=True, confirmed=True)


def leaving_question(
    catalog: Catalog, table: TableState, handle: TableHandle | None, has_others: bool, abandon: bool
) -> Question | None:
    """None if nothing is at stake."""

    def question(text: str, typed_text: str = "", **answers: cmd.Leave) -> Question:
        commands: dict[str, cmd.Command] = {"stay": cmd.Answer(False), **answers}
        actions = tuple(
            Action(key, catalog(f"session.leave.answer.{key}"), command)
            for key, command in commands.items()
        )
        on_yes = next(iter(answers.values()))
        return Question(QuestionKind.LEAVE, text, actions, on_yes, typed_text=typed_text)

    hosting = handle is not None and handle.ends_table
    if table.stage is not Stage.PLAYING:
        closes_for_others = hosting and has_others
        return (
            question(catalog("session.leave.closing"), leave=_LEAVE) if closes_for_others else None
        )
    if handle is None or not hosting:
        case = "seat" if handle and table.me is not None else "game"
        return question(catalog(f"session.leave.{case}"), leave=_LEAVE)
    if abandon:
        return question(catalog("session.leave.abandon"), abandon=_ABANDON)
    if handle.saved not in (None, Saved.WHOLLY):
        warning = catalog(f"launch.saving_fails.{handle.saved}")
        return question(warning, anyway=_LEAVE, abandon=_ABANDON)
    text, typed_text = catalog("session.leave.host"), catalog("session.leave.save")
    return question(text, typed_text, save=_LEAVE, abandon=_ABANDON)


def goodbye(catalog: Catalog, handle: TableHandle, saved: Saved) -> str:
    return catalog(f"launch.saved.{saved}", command="host" if handle.invitation else "solo")
