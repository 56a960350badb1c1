"""Who may do what, and when. The one answer both guards the table and is shown to its people."""

from collections.abc import Iterator

from dog_net.protocol.codes import Denial, Permission, Stage
from dog_net.table import chat
from dog_net.table.people import BotPlayer, Person
from dog_net.table.state import TableData

_ANYONES = frozenset({Permission.SAY, Permission.LEAVE})
_PLAYERS = frozenset(
    {Permission.ACT, Permission.SIT, Permission.NUDGE, Permission.UNDO, Permission.TAKE_BACK}
)


def powers_of(room: TableData, person: Person) -> frozenset[Permission]:
    seat = room.seat_of(person)
    return _ANYONES.union(
        () if seat is None else _as_player(room, person, seat),
        _as_owner(room, person) if person is room.owner else (),
    )


def why_not(room: TableData, person: Person, power: Permission) -> Denial:
    """The reason for lacking a power."""
    if power is Permission.UNDO and not room.setup.solo:
        return Denial.SOLO_ONLY
    if power in _PLAYERS:
        return Denial.NOT_NOW if person in room.seats else Denial.NO_SEAT
    if person is not room.owner:
        return Denial.OWNER_ONLY
    return (
        Denial.NOBODY_KNOCKING if power in (Permission.ADMIT, Permission.DENY) else Denial.NOT_NOW
    )


def _as_player(room: TableData, person: Person, seat: int) -> Iterator[Permission]:
    if room.match is None:
        yield Permission.SIT
    elif room.stage is Stage.PLAYING:
        yield Permission.ACT
        if chat.idlers(room, person):
            yield Permission.NUDGE
        if room.setup.solo and room.match.last_choice(seat) is not None:
            yield Permission.UNDO
        if person.stand_in:
            yield Permission.TAKE_BACK


def _as_owner(room: TableData, owner: Person) -> Iterator[Permission]:
    players, stage = room.players, room.stage
    bots = any(isinstance(occupant, BotPlayer) for occupant in room.seats)
    yield Permission.SET_PACE
    if bots or any(person.stand_in for person in players):
        yield Permission.SET_LEVEL
    if room.knockers:
        yield from (Permission.ADMIT, Permission.DENY)
    if any(person is not owner for person in (*players, *room.spectators)):
        yield Permission.REMOVE
    if stage is Stage.LOBBY:
        yield from (Permission.SET_RULES, Permission.BEGIN)
        if None in room.seats:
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
