"""With several seats at one terminal, whoever has the keyboard may do what any of them may.

So the game can be started, or a knock answered, without the owner taking the keyboard.
"""

from collections.abc import Sequence

from msgspec import structs

from dog_net.protocol.codes import Permission
from dog_net.protocol.requests import AnswerUndo, HandOver, Request
from dog_net.protocol.table_state import TableState
from dog_tui.session.local_seats import LocalSeat

_PERSONAL = frozenset(
    {
        Permission.ACT,
        Permission.SIT,
        Permission.TAKE_BACK,
        Permission.TAKE_SEAT,
        Permission.STAND_UP,
        Permission.RENAME,
    }
)


def shared_table(holder: LocalSeat, seats: Sequence[LocalSeat]) -> TableState:
    """The holder's table, with the others' permissions and knocks."""
    table = holder.follower.table
    for other in (seat.follower.table for seat in seats if seat is not holder):
        may = table.may | (other.may - _PERSONAL)
        table = structs.replace(
            table,
            may=may,
            is_owner=table.is_owner or other.is_owner,
            knocks=table.knocks or other.knocks,
        )
    return table


def senders_of(
    request: Request, preferred: LocalSeat, seats: Sequence[LocalSeat]
) -> list[LocalSeat]:
    """One seat, except that the people here answer a take-back together."""
    allowed = [seat for seat in seats if request.permission in seat.follower.table.may]
    if isinstance(request, HandOver) and request.seat != preferred.number:
        allowed = [seat for seat in allowed if seat.follower.table.may_manage]
    if isinstance(request, AnswerUndo) and allowed:
        return allowed
    if request.permission in _PERSONAL or preferred in allowed or not allowed:
        return [preferred]
    return allowed[:1]
