"""Whose turn it is, and the score across rematches."""

from typing import NamedTuple

from dog_engine.game import Phase
from dog_engine.variant import Team
from dog_engine.view import SeatView
from dog_net.protocol.table_state import TableState


class Turn(NamedTuple):
    waiting_for: tuple[int, ...] = ()
    following: tuple[int, ...] = ()  # The other seats that hold cards, in playing order.


class TeamScore(NamedTuple):
    seats: Team
    wins: int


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
