"""Taking a table over, giving way to its other host, and the questions that offer both."""

from dog_net.client.events import ClientEvent, Link, LinkState, Notice
from dog_net.protocol.codes import Cause, NoticeKind, Permission
from dog_net.protocol.requests import TakeBack
from dog_tui.prompt import types as cmd
from dog_tui.session.results import MenuRow, Question, QuestionKind, Result, refusal, reply
from dog_tui.session.table_handle import HostChanges, LaunchError
from dog_tui.session.visible_state import VisibleState


class HostChange:
    def __init__(self) -> None:
        self._is_offered = False

    def question(self, state: VisibleState) -> Question | None:
        """It comes unasked, and so begins with the answer that changes nothing."""
        succession = state.succession
        if not (self._is_offered and succession):
            return None
        if succession.may_take_over and state.link.state is LinkState.RETRYING:
            has_quit = state.link.cause in (Cause.HOST_LEFT, Cause.SAVED, Cause.SAVED_PARTLY)
            text = state.catalog(f"session.take_over.{'quit' if has_quit else 'silent'}")
            return self._offer(state, QuestionKind.CONFIRM, "take_over", text, cmd.TakeOver())
        return None

    def note(self, event: ClientEvent) -> None:
        if isinstance(event, Notice) and event.what is NoticeKind.MAY_TAKE_OVER:
            self._is_offered = True
        elif isinstance(event, Link) and event.state is not LinkState.RETRYING:
            self._is_offered = False

    def run(self, command: cmd.HostChangeCommand, state: VisibleState) -> Result:
        succession = state.succession
        catalog = state.catalog
        match command:
            case cmd.KeepHost():
                self._is_offered = False
                return reply(catalog("session.take_over.later"))
            case cmd.TakeOver() if succession and succession.may_take_over:
                return Result(pending=lambda: _take_over(succession))
            case cmd.TakeOver() if Permission.TAKE_BACK in state.table.may:
                return Result(then=(cmd.Send(TakeBack()),))  # From my stand-in, then.
            case _:
                is_waiting = state.link.state is LinkState.RETRYING
                return refusal(
                    catalog(f"session.take_over.{'cannot' if is_waiting else 'no_need'}")
                )

    def _offer(
        self, state: VisibleState, kind: QuestionKind, key: str, text: str, command: cmd.Command
    ) -> Question:
        catalog = state.catalog
        answers = (
            MenuRow("no", catalog(f"session.{key}.no"), cmd.KeepHost()),
            MenuRow("yes", catalog(f"menus.{key}"), command),
        )
        return Question(kind, text, answers, command, cmd.KeepHost())


async def _take_over(succession: HostChanges) -> Result:
    try:
        await succession.take_over()
    except LaunchError as error:
        return refusal(str(error))
    return Result()
