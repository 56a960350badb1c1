"""Who may do what, and when. The one answer both guards the table and is shown to its people."""

from collections.abc import Iterator

from dog_net.protocol.codes import Denial, Power, Stage
from dog_net.table import chat as talk
from dog_net.table.people import Bot, Person
from dog_net.table.state import Room

_ANYONES = frozenset({Power.SAY, Power.LEAVE})
_PLAYERS = frozenset({Power.ACT, Power.SIT, Power.NUDGE, Power.UNDO, Power.TAKE_BACK})


def powers_of(room: Room, person: Person) -> frozenset[Power]:
    seat = room.seat_of(person)
    return _ANYONES.union(
        () if seat is None else _as_player(room, person, seat),
        _as_owner(room, person) if person is room.owner else (),
    )


def why_not(room: Room, person: Person, power: Power) -> Denial:
    """The reason for lacking a power."""
    if power is Power.UNDO and not room.setup.solo:
        return Denial.SOLO_ONLY
    if power in _PLAYERS:
        return Denial.NOT_NOW if person in room.seats else Denial.NO_SEAT
    if person is not room.owner:
        return Denial.OWNER_ONLY
    return Denial.NOBODY_KNOCKING if power in (Power.ADMIT, Power.DENY) else Denial.NOT_NOW


def _as_player(room: Room, person: Person, seat: int) -> Iterator[Power]:
    if room.match is None:
        yield Power.SIT
    elif room.stage is Stage.PLAYING:
        yield Power.ACT
        if talk.idlers(room, person):
            yield Power.NUDGE
        if room.setup.solo and room.match.last_choice(seat) is not None:
            yield Power.UNDO
        if person.stand_in:
            yield Power.TAKE_BACK


def _as_owner(room: Room, owner: Person) -> Iterator[Power]:
    players, stage = room.players, room.stage
    bots = any(isinstance(occupant, Bot) for occupant in room.seats)
    yield Power.SET_PACE
    if bots or any(person.stand_in for person in players):
        yield Power.SET_LEVEL
    if room.knockers:
        yield from (Power.ADMIT, Power.DENY)
    if any(person is not owner for person in (*players, *room.spectators)):
        yield Power.REMOVE
    if stage is Stage.LOBBY:
        yield from (Power.SET_RULES, Power.BEGIN)
        if None in room.seats:
            yield Power.ADD_BOT
        if bots:
            yield Power.REMOVE_BOT
    elif stage is Stage.OVER:
        yield Power.REMATCH
    else:
        if any(not person.stand_in for person in players):
            yield Power.HAND_OVER
        if any(person.away and not person.awaited for person in players):
            yield Power.WAIT_FOR
