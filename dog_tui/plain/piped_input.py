"""When a piped line is taken. A script cannot see the table, so its moves wait for their turn."""

from dog_net.client.events import LinkState
from dog_net.protocol.codes import SeatKind, Stage
from dog_tui.commands.move_spec import OutOfTurn
from dog_tui.commands.parse import PROBLEMS, Command, read
from dog_tui.commands.vocabulary import Verb
from dog_tui.session.player_session import Sitting

# These keep a table going, or are meant for the others, so they do not wait.
_AT_ONCE = frozenset({Verb.SAY, Verb.NUDGE, Verb.STAND_IN, Verb.WAIT, Verb.RETURN, Verb.REMOVE})
_CONSENT = frozenset({Verb.YES, Verb.NO, Verb.ADMIT, Verb.DENY})
_FOR_MY_TURN = frozenset({Verb.AUTO, Verb.HINT, Verb.MOVES, Verb.INVENTORY, Verb.WHY})


def wants_input(sitting: Sitting) -> bool:
    if sitting.client.in_flight:
        return False
    if sitting.table.stage is not Stage.PLAYING or (sitting.coach and sitting.coach.done):
        return True
    return bool(sitting.draft and sitting.view and sitting.draft.seat in sitting.view.waiting_for)


def awaits_next_game(sitting: Sitting) -> bool:
    """A script that joins between two games has come for the second."""
    return sitting.came_after_the_end and sitting.visit is not None and not sitting.visit.ends_table


def verb_of(line: str, sitting: Sitting) -> Verb | None:
    try:
        meant = read(line, sitting.scene)
    except PROBLEMS:
        return None
    return meant.verb if isinstance(meant, Command) else None


def is_for_my_turn(line: str, sitting: Sitting) -> bool:
    try:
        meant = read(line, sitting.scene)
    except PROBLEMS as problem:
        return isinstance(problem, OutOfTurn)
    return not isinstance(meant, Command) or meant.verb in _FOR_MY_TURN


def is_due(line: str | None, sitting: Sitting) -> bool:
    """None is the end of input. That waits for bots, who may yet end the game, but no people."""
    table, view = sitting.table, sitting.view
    if line is None and table.me is None:
        return table.stage is Stage.OVER and not awaits_next_game(sitting)
    if sitting.link.state is not LinkState.CONNECTED:
        return line is None or verb_of(line, sitting) in (Verb.QUIT, Verb.YES)
    if sitting.client.in_flight:
        return False
    if line is None:
        waiting = [table.seats[seat] for seat in view.waiting_for] if view else []
        return wants_input(sitting) or any(seat.kind is SeatKind.PERSON for seat in waiting)
    if table.stage is Stage.LOBBY or awaits_next_game(sitting):
        return not is_for_my_turn(line, sitting)
    if wants_input(sitting):
        return True
    verb = verb_of(line, sitting)
    if table.me is None:
        return verb is not None and not is_for_my_turn(line, sitting)
    return verb in _AT_ONCE or (verb in _CONSENT and sitting.offer is not None)
