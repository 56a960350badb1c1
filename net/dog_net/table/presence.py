"""Keeps a table going when people leave, drop out or idle: stand-ins, freed seats, a new owner."""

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
        data.conduct.note_dropped_spectator(person)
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
    data.conduct.note_removal(person, was_playing=person in data.seats)
    if data.stage is Stage.OVER and person in data.seats:
        person.left = True
        person.lock_out(person.credentials.origin)
        data.announce(NoticeKind.REMOVED, person)
    else:
        _unseat(data, person, NoticeKind.REMOVED)


def replaceable_by(data: TableData, by: Person) -> tuple[int, ...]:
    """The other people's seats for which someone may call a stand-in.

    Such a seat holds the table up. The owner need not wait until it does, if its player is away.
    """
    if not (data.live and data.stage is Stage.PLAYING and data.may_manage(by)):
        return ()
    is_owner = by is data.owner
    is_held_up = is_owner or data.now - data.waiting_since >= limits.OWNER_IDLE
    awaited = data.live.game.waiting_for if is_held_up else ()
    return tuple(
        seat
        for seat, person in enumerate(data.seats)
        if isinstance(person, Person)
        and not (person.id == by.id or person.stand_in)
        and (seat in awaited or (is_owner and person.away))
    )


def hand_over(data: TableData, by: Person, seat: int) -> None:
    person = data.occupant_of(seat)
    if person is not by and not data.may_manage(by):
        raise RequestError(Denial.OWNER_ONLY)
    if not isinstance(person, Person) or person.stand_in:
        raise RequestError(Denial.WRONG_SEAT)
    if person is by and not data.hints:
        raise RequestError(Denial.NO_HINTS)
    if person is not by and seat not in replaceable_by(data, by):
        raise RequestError(Denial.NOT_AWAITED)
    person.resting = person is by
    _stand_in_for(data, person)


def wait_for(data: TableData, seat: int) -> None:
    person = data.occupant_of(seat)
    if not isinstance(person, Person) or not person.away or person.awaited:
        raise RequestError(Denial.WRONG_SEAT)
    person.stand_in, person.resting, person.awaited = False, False, True
    data.announce(NoticeKind.AWAITED, person)


def wait_for_hosted_guests(data: TableData) -> None:
    """At a new host. Their programs ended with the old one, and coming back takes them minutes."""
    for person in data.players:
        if person.credentials.origin.is_hosted and not (person.left or person.resting):
            person.awaited = True


def take_back(data: TableData, person: Person) -> None:
    person.stand_in = person.resting = person.awaited = person.left = False
    data.announce(NoticeKind.BACK, person)


def is_paused(data: TableData) -> bool:
    """Whether the table waits, because none of its people is there.

    A running game waits for ever for those who were cut off. For those who left on purpose, and
    between games, it waits only a while, so that a headless table becomes free for others.
    """
    here = [each for each in data.connected.values() if each in data.seats]
    if any(not person.unattended for person in here):
        return False
    missing = [person for person in data.players if person.away]
    if here:  # Programs wait neither for one another nor for someone who has left.
        missing = [person for person in missing if not (person.unattended or person.left)]
    if data.owner in data.spectators:
        # A shared screen stays on while everybody is at supper. Calling stand-ins ends the wait.
        missing = [person for person in missing if not (person.stand_in or person.left)]
    playing = data.stage is Stage.PLAYING
    return any(
        (playing and not person.left) or data.now - person.since < limits.DESERTED
        for person in missing
    )


def reconcile(data: TableData) -> None:
    """Applies the timeouts for people who are away."""
    for person in data.players:
        away_for = data.now - max(person.since, data.last_paused)
        gone = person.away and (person.left or away_for >= limits.STAND_IN_AFTER)
        if not gone or person.awaited or data.is_host(person):
            continue
        if data.stage is Stage.LOBBY:
            _unseat(data, person, NoticeKind.LEFT)
        elif data.stage is Stage.OVER:
            person.left = True
        elif not person.stand_in:
            _stand_in_for(data, person)


def _stand_in_for(data: TableData, person: Person) -> None:
    person.stand_in, person.awaited = True, False
    data.announce(NoticeKind.STAND_IN, person)


def _unseat(data: TableData, person: Person, what: NoticeKind) -> None:
    data.conduct.note_departure(person)
    seat = data.seat_of(person)
    if seat is None and what is NoticeKind.LEFT:
        data.announce_spectator(what, person)
    else:
        data.announce(what, person)
    if seat is None:
        data.spectators.remove(person)
        data.queue = [other for other in data.queue if other is not person]
    elif data.stage is Stage.LOBBY:
        data.seats[seat] = None
    else:
        data.put_bot(seat, person.level)


def reconcile_owner(data: TableData) -> None:
    """A headless table passes on, and at any table the others may act for an idle owner."""
    if data.setup.headless:
        _pass_on(data)
    owner, was_idle = data.owner, data.owner_idle
    data.owner_idle = owner is not None and _is_idle(data, owner)
    if owner and data.owner_idle and not was_idle and _waits_for(data, owner):
        data.announce(NoticeKind.OWNER_IDLE, owner)


def _pass_on(data: TableData) -> None:
    owner = data.owner if data.owner in data.seats else None
    candidates = [person for person in data.connected.values() if person in data.seats]
    if owner and not is_gone(data, owner, limits.OWNER_AWAY):
        # A program only keeps the table until there is someone who can answer a knock.
        candidates = [person for person in candidates if owner.unattended and not person.unattended]
    successor = min(candidates, key=lambda person: person.unattended, default=None)
    if successor:
        data.owner, successor.last_request = successor, data.now
        data.announce(NoticeKind.NEW_OWNER, successor)
    elif not owner or is_gone(data, owner, limits.STAND_IN_AFTER):
        data.owner = None


def is_gone(data: TableData, person: Person, after: float) -> bool:
    return person.away and (person.left or data.now - person.since >= after)


def _is_idle(data: TableData, owner: Person) -> bool:
    """Whether the owner has done nothing for a while, although the table or a knock is waiting."""
    others = [person for person in data.players if not (person is owner or person.away)]
    if data.setup.solo or not others:
        return False
    knocks = (knocker.person.since for knocker in data.knockers.values())
    needed_since = min([data.waiting_since, *knocks])
    return data.now - max(needed_since, owner.last_request) >= limits.OWNER_IDLE


def _waits_for(data: TableData, owner: Person) -> bool:
    if data.knockers or data.live is None or data.stage is Stage.OVER:
        return True
    return data.seat_of(owner) in data.live.game.waiting_for
