"""What a player is asked before leaving a table, and told afterwards."""

from dog_net.client.events import LinkState
from dog_net.protocol.codes import Stage
from dog_net.storage.files import Saved
from dog_tui.prompt import types as cmd
from dog_tui.session.results import Exit, MenuRow, Question, QuestionKind
from dog_tui.session.visible_state import VisibleState

_HAND_ON = cmd.HandOn(confirmed=True)
_LEAVE = cmd.LeaveTable(confirmed=True)
_ABANDON = cmd.LeaveTable(abandon=True, confirmed=True)


def leaving_question(state: VisibleState, wish: cmd.LeaveTable) -> Question | None:
    """None if nothing is at stake."""
    catalog, table, handle = state.catalog, state.table, state.table_handle

    def question(text: str, typed_text: str = "", /, **answers: cmd.Command) -> Question:
        commands: dict[str, cmd.Command] = {"stay": cmd.Answer(False), **answers}
        actions = tuple(
            MenuRow(key, catalog(f"session.leave.answer.{key}"), command)
            for key, command in commands.items()
        )
        if "hand_on" in answers:
            typed_text = f"{typed_text or text} {catalog('session.leave.or_hand_on')}"
        on_yes = next(iter(answers.values()))
        return Question(QuestionKind.LEAVE, text, actions, on_yes, typed_text=typed_text)

    hosting = handle is not None and handle.ends_table
    hand_on = {"hand_on": _HAND_ON} if state.succession and state.succession.may_hand_on else {}
    if table.stage is not Stage.PLAYING:
        if not (hosting and state.has_others):
            return None
        text = catalog("session.leave.closing")
        if not hand_on:
            return question(text, leave=_LEAVE)
        return question(catalog("session.leave.table"), text, close=_LEAVE, **hand_on)
    if handle is None or not hosting:
        case = "seat" if state.link.state is LinkState.CONNECTED else "cut_off"
        case = case if handle and table.me is not None else "game"
        return question(catalog(f"session.leave.{case}"), leave=_LEAVE)
    if wish.abandon:
        return question(catalog("session.leave.abandon"), abandon=_ABANDON)
    if handle.saved not in (None, Saved.WHOLLY):
        warning = catalog(f"launch.saving_fails.{handle.saved}")
        return question(warning, anyway=_LEAVE, **hand_on, abandon=_ABANDON)
    text = catalog("session.leave.host_or_guests" if hand_on else "session.leave.host")
    return question(text, catalog("session.leave.save"), save=_LEAVE, **hand_on, abandon=_ABANDON)


async def leave(state: VisibleState, chosen: Exit) -> str | None:
    """Gives up my place at the table. Returns how to go on with the game, if that is possible."""
    catalog, table, handle = state.catalog, state.table, state.table_handle
    if handle is None:
        return None
    if saved := await handle.close(abandon=chosen.abandon):
        return catalog(f"launch.saved.{saved}", command="host" if handle.invitation else "solo")
    has_seat = table.stage is Stage.PLAYING and table.me is not None
    if handle.ends_table or not has_seat or state.link.state is LinkState.CLOSED:
        return None
    return catalog(f"session.come_back.{'own_machine' if handle.keeps_games else 'ssh'}")
