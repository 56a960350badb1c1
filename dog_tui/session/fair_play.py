"""The one gate through which a player gets help: it is refused, or told to the table, or free.

The table says which. Without `hints` there is none, and it grants `TAKE_ADVICE` to those whose
opponents are to know.
"""

from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission
from dog_net.protocol.requests import TakeAdvice
from dog_tui.prompt.types import Help
from dog_tui.session.results import Result, refusal
from dog_tui.session.visible_state import VisibleState


def ask_for(wanted: Help, state: VisibleState) -> Result | None:
    """The refusal, if the help is not to be given. Otherwise the table has been told."""
    table = state.table
    if not table.hints:
        return refusal(state.catalog("notices.denial.no-hints"))
    if wanted is Help.ADVICE and Permission.TAKE_ADVICE in table.may:
        if state.link.state is not LinkState.CONNECTED:
            return refusal(state.catalog("evening.hints.offline"))
        state.client.send(TakeAdvice())
    return None
