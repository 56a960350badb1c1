"""Whose turn it is, when the bell rings for it, and the score across rematches."""

from typing import NamedTuple

from dog_engine.game import Phase
from dog_engine.variant import Team
from dog_engine.view import SeatView
from dog_net.client.events import Notice
from dog_net.protocol.codes import NoticeKind
from dog_net.protocol.table_state import TableState
from dog_tui.session.local_seats import LocalSeat, SeatEvent


class Turn(NamedTuple):
    waiting_for: tuple[int, ...] = ()
    following: tuple[int, ...] = ()  # The other seats that hold cards, in playing order.


class TeamScore(NamedTuple):
    seats: Team
    wins: int


class Bell:
    def __init__(self) -> None:
        self._rung_for: tuple[int, int] | None = None

    def rings(self, item: SeatEvent, holder: LocalSeat) -> bool:
        """Once for each decision of the person at the keyboard, and when anyone here is nudged."""
        event, table, view = item.event, holder.follower.table, holder.follower.view
        if view and holder.is_due and self._rung_for != (table.game, view.decision):
            self._rung_for = table.game, view.decision
            return True
        return (
            isinstance(event, Notice)
            and event.what is NoticeKind.NUDGED
            and event.name == item.seat.name
        )


def turn_of(view: SeatView | None) -> Turn:
    if view is None:
        return Turn()
    if view.phase is not Phase.PLAY:
        return Turn(view.waiting_for)
    (current,), seats = view.waiting_for, view.rules.seats
    later = ((current + step) % seats for step in range(1, seats))
    return Turn(view.waiting_for, tuple(seat for seat in later if view.hand_sizes[seat]))


def score_of(table: TableState) -> tuple[TeamScore, ...]:
    """My team first. Wins belong to people, so a team has those of its best member."""
    teams = sorted(table.rules.all_teams(), key=lambda team: table.me not in team)
    return tuple(TeamScore(team, max(table.seats[seat].wins for seat in team)) for team in teams)
