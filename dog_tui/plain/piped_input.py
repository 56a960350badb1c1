"""When a piped line is taken. A script cannot see the table, so its moves wait for their turn."""

from dog_net.client.events import LinkState
from dog_net.protocol.codes import SeatKind, Stage
from dog_tui.prompt.moves.wording import is_meant_as_a_move
from dog_tui.prompt.verbs import VERBS, Piped, verb_line_in
from dog_tui.session.player_session import PlayerSession


def wants_input(session: PlayerSession) -> bool:
    if session.busy:
        return False
    if session.table.stage is not Stage.PLAYING or session.guide.ending or session.passed_over:
        return True
    if curtain := session.curtain:
        return curtain.is_due
    return bool(session.draft and session.view and session.draft.seat in session.view.waiting_for)


def awaits_next_game(session: PlayerSession) -> bool:
    """A script that joins between two games has come for the second."""
    handle = session.table_handle
    return session.came_after_the_end and handle is not None and not handle.ends_table


def verb_of(line: str, session: PlayerSession) -> str | None:
    verb_line = verb_line_in(line, session.context)
    return verb_line.verb if verb_line else None


def is_for_my_turn(line: str, session: PlayerSession) -> bool:
    if verb := verb_of(line, session):
        return VERBS[verb].piped is Piped.ON_MY_TURN
    return is_meant_as_a_move(session.context.tokenise(line))


def is_due(line: str | None, session: PlayerSession) -> bool:
    """None is the end of input. That waits for bots, who may yet end the game, but no people."""
    table, view = session.table, session.view
    if line is None and table.me is None:
        return table.stage is Stage.OVER and not awaits_next_game(session)
    if session.link.state is not LinkState.CONNECTED:
        if line and verb_of(line, session) == "take-over":
            return bool(session.succession and session.succession.may_take_over)
        if line and verb_of(line, session) == "follow":
            return bool(session.succession and session.succession.other_tables)
        return line is None or verb_of(line, session) in ("quit", "yes")
    if session.busy:
        return False
    if line is None:
        waiting = [table.seats[seat] for seat in view.waiting_for] if view else []
        return wants_input(session) or any(seat.kind is SeatKind.PERSON for seat in waiting)
    if table.stage is Stage.LOBBY or awaits_next_game(session):
        return not is_for_my_turn(line, session)
    if wants_input(session):
        return True
    verb = verb_of(line, session)
    if table.me is None:
        return not is_for_my_turn(line, session)
    piped = VERBS[verb].piped if verb else None
    return piped is Piped.AT_ONCE or (piped is Piped.AS_AN_ANSWER and session.question is not None)
