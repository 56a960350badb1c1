"""Who may do what, and when. Requests are checked against the same set that clients are sent."""

from collections.abc import Iterator

from dog_net.protocol.codes import Denial, Permission, Stage
from dog_net.table import chat
from dog_net.table.people import BotPlayer, Person
from dog_net.table.state import TableData

_FOR_ANYONE = frozenset({Permission.SAY, Permission.LEAVE})
_FOR_PLAYERS = frozenset(
    {Permission.ACT, Permission.SIT, Permission.NUDGE, Permission.UNDO, Permission.TAKE_BACK}
)


def permissions_of(data: TableData, person: Person) -> frozenset[Permission]:
    seat = data.seat_of(person)
    return _FOR_ANYONE.union(
        () if seat is None else _as_player(data, person, seat),
        _as_owner(data, person) if person is data.owner else (),
    )


def denial_for(data: TableData, person: Person, permission: Permission) -> Denial:
    """Why a person lacks a permission."""
    if permission is Permission.UNDO and not data.setup.solo:
        return Denial.SOLO_ONLY
    if permission in _FOR_PLAYERS:
        return Denial.NOT_NOW if person in data.seats else Denial.NO_SEAT
    if person is not data.owner:
        return Denial.OWNER_ONLY
    return (
        Denial.NOBODY_KNOCKING
        if permission in (Permission.ADMIT, Permission.DENY)
        else Denial.NOT_NOW
    )


def _as_player(data: TableData, person: Person, seat: int) -> Iterator[Permission]:
    if data.match is None:
        yield Permission.SIT
    elif data.stage is Stage.PLAYING:
        yield Permission.ACT
        if chat.nudgeable(data, person):
            yield Permission.NUDGE
        if data.setup.solo and data.match.last_choice(seat) is not None:
            yield Permission.UNDO
        if person.stand_in:
            yield Permission.TAKE_BACK


def _as_owner(data: TableData, owner: Person) -> Iterator[Permission]:
    players, stage = data.players, data.stage
    bots = any(isinstance(occupant, BotPlayer) for occupant in data.seats)
    yield Permission.SET_PACE
    if bots or any(person.stand_in for person in players):
        yield Permission.SET_LEVEL
    if data.knockers:
        yield from (Permission.ADMIT, Permission.DENY)
    if any(person is not owner for person in (*players, *data.spectators)):
        yield Permission.REMOVE
    if stage is Stage.LOBBY:
        yield from (Permission.SET_RULES, Permission.BEGIN)
        if None in data.seats:
            yield Permission.ADD_BOT
        if bots:
            yield Permission.REMOVE_BOT
    elif stage is Stage.OVER:
        yield Permission.REMATCH
    else:
        if any(not person.stand_in for person in players):
            yield Permission.HAND_OVER
        if any(person.away and not person.awaited for person in players):
            yield Permission.WAIT_FOR
