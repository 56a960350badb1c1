"""People come and go, and the table goes on: stand-ins, freed seats, a new owner."""

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.table.people import Peer, Person
from dog_net.table.state import RequestError, TableData


def drop(room: TableData, peer: Peer) -> None:
    room.knockers.pop(peer, None)
    person = room.present.pop(peer, None)
    if person is None:
        return
    person.peer, person.since = None, room.now
    if person in room.seats:
        room.announce(NoticeKind.AWAY, person)
    elif person in room.spectators:
        _unseat(room, person, NoticeKind.LEFT)


def leave(room: TableData, person: Person) -> None:
    room.disconnect(person, Cause.LEFT)
    if person in room.seats and room.stage is not Stage.LOBBY:
        person.left = True
        room.announce(NoticeKind.LEFT, person)
    elif person in room.everyone():
        _unseat(room, person, NoticeKind.LEFT)


def remove(room: TableData, owner: Person, name: str) -> None:
    person = next((other for other in room.everyone() if other.name == name), None)
    if not isinstance(person, Person) or person is owner:
        raise RequestError(Denial.WRONG_SEAT)
    room.revoke(person, Cause.REMOVED)
    if room.stage is Stage.OVER and person in room.seats:
        person.left = True
        room.announce(NoticeKind.REMOVED, person)
    else:
        _unseat(room, person, NoticeKind.REMOVED)


def hand_over(room: TableData, seat: int) -> None:
    person = room.on(seat)
    if not isinstance(person, Person) or person.stand_in:
        raise RequestError(Denial.WRONG_SEAT)
    person.stand_in, person.awaited = True, False
    room.announce(NoticeKind.STAND_IN, person)


def wait_for(room: TableData, seat: int) -> None:
    person = room.on(seat)
    if not isinstance(person, Person) or not person.away or person.awaited:
        raise RequestError(Denial.WRONG_SEAT)
    person.stand_in, person.awaited = False, True
    room.announce(NoticeKind.AWAITED, person)


def take_back(room: TableData, person: Person) -> None:
    person.stand_in = person.awaited = person.left = False
    room.announce(NoticeKind.BACK, person)


def settle(room: TableData) -> None:
    """Draws the consequences of who is away, and for how long."""
    for person in room.players:
        if person.awaited or room.is_host(person) or not _gone(room, person):
            continue
        if room.stage is Stage.LOBBY:
            _unseat(room, person, NoticeKind.LEFT)
        elif room.stage is Stage.OVER:
            person.left = True
        elif not person.stand_in:
            hand_over(room, room.seats.index(person))
    if room.setup.headless:
        _pass_ownership(room)


def _gone(room: TableData, person: Person, after: float = limits.STAND_IN_AFTER) -> bool:
    return person.away and (person.left or room.now - person.since >= after)


def _pass_ownership(room: TableData) -> None:
    owner = room.owner if room.owner in room.seats else None
    heirs = [person for person in room.present.values() if person in room.seats]
    if owner and not _gone(room, owner, limits.OWNER_AWAY):
        # A program only keeps the table until there is someone who can answer a knock.
        heirs = [person for person in heirs if owner.unattended and not person.unattended]
    heir = min(heirs, key=lambda person: person.unattended, default=None)
    if heir:
        room.owner = heir
        room.announce(NoticeKind.NEW_OWNER, heir)
    elif not owner or _gone(room, owner):
        room.owner = None


def _unseat(room: TableData, person: Person, what: NoticeKind) -> None:
    room.announce(what, person)
    seat = room.seat_of(person)
    if seat is None:
        room.spectators.remove(person)
    elif room.stage is Stage.LOBBY:
        room.seats[seat] = None
    else:
        room.put_bot(seat, person.level)
