"""Handles people who leave or lose their connection: stand-ins, freed seats, a new owner."""

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.table.people import Peer, Person
from dog_net.table.state import RequestError, TableData


def drop(data: TableData, peer: Peer) -> None:
    data.knockers.pop(peer, None)
    person = data.connected.pop(peer, None)
    if person is None:
        return
    person.peer, person.since = None, data.now
    if person in data.seats:
        data.announce(NoticeKind.AWAY, person)
    elif person in data.spectators:
        _unseat(data, person, NoticeKind.LEFT)


def leave(data: TableData, person: Person) -> None:
    data.disconnect(person, Cause.LEFT)
    if person in data.seats and data.stage is not Stage.LOBBY:
        person.left = True
        data.announce(NoticeKind.LEFT, person)
    elif person in data.everyone():
        _unseat(data, person, NoticeKind.LEFT)


def remove(data: TableData, owner: Person, name: str) -> None:
    person = next((other for other in data.everyone() if other.name == name), None)
    if not isinstance(person, Person) or person is owner:
        raise RequestError(Denial.WRONG_SEAT)
    data.revoke(person, Cause.REMOVED)
    if data.stage is Stage.OVER and person in data.seats:
        person.left = True
        data.announce(NoticeKind.REMOVED, person)
    else:
        _unseat(data, person, NoticeKind.REMOVED)


def hand_over(data: TableData, seat: int) -> None:
    person = data.occupant_of(seat)
    if not isinstance(person, Person) or person.stand_in:
        raise RequestError(Denial.WRONG_SEAT)
    person.stand_in, person.awaited = True, False
    data.announce(NoticeKind.STAND_IN, person)


def wait_for(data: TableData, seat: int) -> None:
    person = data.occupant_of(seat)
    if not isinstance(person, Person) or not person.away or person.awaited:
        raise RequestError(Denial.WRONG_SEAT)
    person.stand_in, person.awaited = False, True
    data.announce(NoticeKind.AWAITED, person)


def take_back(data: TableData, person: Person) -> None:
    person.stand_in = person.awaited = person.left = False
    data.announce(NoticeKind.BACK, person)


def reconcile(data: TableData) -> None:
    """Applies the timeouts for people who are away."""
    for person in data.players:
        if person.awaited or data.is_host(person) or not _gone(data, person):
            continue
        if data.stage is Stage.LOBBY:
            _unseat(data, person, NoticeKind.LEFT)
        elif data.stage is Stage.OVER:
            person.left = True
        elif not person.stand_in:
            hand_over(data, data.seats.index(person))
    if data.setup.headless:
        _pass_ownership(data)


def _gone(data: TableData, person: Person, after: float = limits.STAND_IN_AFTER) -> bool:
    return person.away and (person.left or data.now - person.since >= after)


def _pass_ownership(data: TableData) -> None:
    owner = data.owner if data.owner in data.seats else None
    candidates = [person for person in data.connected.values() if person in data.seats]
    if owner and not _gone(data, owner, limits.OWNER_AWAY):
        # A program only keeps the table until there is someone who can answer a knock.
        candidates = [person for person in candidates if owner.unattended and not person.unattended]
    successor = min(candidates, key=lambda person: person.unattended, default=None)
    if successor:
        data.owner = successor
        data.announce(NoticeKind.NEW_OWNER, successor)
    elif not owner or _gone(data, owner):
        data.owner = None


def _unseat(data: TableData, person: Person, what: NoticeKind) -> None:
    data.announce(what, person)
    seat = data.seat_of(person)
    if seat is None:
        data.spectators.remove(person)
    elif data.stage is Stage.LOBBY:
        data.seats[seat] = None
    else:
        data.put_bot(seat, person.level)
