"""Who gets in, and onto which seat.

A token or a listed key brings its own seat back. A free seat goes to whoever comes. Any other
seat takes the owner's consent; a name only decides which seat the owner is asked about.
A program cannot be asked: where only programs play, a bot's seat is open and a person's is not.
"""

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.protocol.messages import Bye, Hello, Notice, Waiting
from dog_net.protocol.sanitize import clean_name
from dog_net.table import presence
from dog_net.table.people import BotPlayer, Credentials, Origin, Peer, Person, digest, free_name
from dog_net.table.state import Knocker, RequestError, TableData


def arrive(room: TableData, peer: Peer, hello: Hello, credentials: Credentials) -> None:
    name = clean_name(hello.name)
    person = Person(name, name, digest(hello.token), credentials, room.setup.level, since=room.now)
    person.unattended = hello.unattended
    if credentials.way is Origin.OBSERVER:
        _connect(room, peer, person)
    elif person.token in room.shut_out:
        room.letters.append((peer, Bye(room.shut_out[person.token])))
    elif known := _recognise(room, person, hello.watch):
        _come_back(room, peer, known, person)
    elif credentials.way is Origin.HOST:
        _seat_host(room, peer, person)
    elif hello.watch:
        _watch(room, peer, person)
    else:
        _knock(room, Knocker(peer, person))


def knows(room: TableData, token: str) -> bool:
    return any(person.token == digest(token) for person in (*room.players, *room.spectators))


def free_seats(room: TableData) -> list[int]:
    over = room.stage is Stage.OVER
    return [
        seat
        for seat, occupant in enumerate(room.seats)
        if occupant is None or (over and isinstance(occupant, Person) and occupant.left)
    ]


def admit(room: TableData, knock: int, seat: int | None) -> None:
    knocker = _knocker(room, knock)
    assert knocker.seat is not None
    if seat is None:
        seat = knocker.seat
    occupant = room.on(seat)
    if isinstance(occupant, Person) and seat not in _seats_for(room, knocker.person):
        raise RequestError(Denial.SEAT_TAKEN)
    _give_seat(room, knocker.peer, knocker.person, seat)


def deny(room: TableData, knock: int) -> None:
    _turn_away(room, _knocker(room, knock), Cause.DENIED)


def settle(room: TableData) -> None:
    """Looks at everyone at the door again, since seats and the owner may have changed."""
    for knocker in list(room.knockers.values()):
        _consider(room, knocker)


def _recognise(room: TableData, new: Person, watch: bool) -> Person | None:
    for person in (*room.players, *room.spectators):
        if person.token == new.token:
            return person
    if watch or not (new.credentials.key or new.credentials.way is Origin.HOST):
        return None
    # Two people may share a key, so a seat in use goes only to the same name.
    holders = [
        person
        for person in room.players
        if person.credentials == new.credentials and (person.away or person.own_name == new.name)
    ]
    return min(holders, key=lambda person: person.own_name != new.name, default=None)


def _connect(room: TableData, peer: Peer, person: Person) -> None:
    person.peer, person.since = peer, room.now
    room.present[peer] = person
    if room.is_host(person):
        room.owner = person


def _come_back(room: TableData, peer: Peer, person: Person, new: Person) -> None:
    if person.peer is not None and person.peer > peer:
        # A hello that was held up on a connection which its sender has since given up.
        room.letters.append((peer, Bye(Cause.REPLACED)))
        return
    # Nobody is told when an old connection is only swapped for a new one.
    if (person.away and not room.is_host(person)) or person.stand_in:
        presence.take_back(room, person)
    person.left, person.unattended = False, new.unattended
    if new.token == person.token:
        room.disconnect(person, Cause.REPLACED)
    else:
        room.revoke(person, Cause.REPLACED)
        person.token, person.seq = new.token, 0
    _connect(room, peer, person)


def _seat_host(room: TableData, peer: Peer, person: Person) -> None:
    if seats := free_seats(room) or _bot_seats(room):
        _give_seat(room, peer, person, seats[0])
    else:
        _watch(room, peer, person)


def _watch(room: TableData, peer: Peer, person: Person) -> None:
    if len(room.spectators) >= limits.SPECTATORS:
        room.letters.append((peer, Bye(Cause.FULL)))
        return
    person.name = free_name(person.name, [other.name for other in room.everyone()])
    room.announce(NoticeKind.WATCHING, person)
    room.spectators.append(person)
    _connect(room, peer, person)


def _knock(room: TableData, knocker: Knocker) -> None:
    for earlier in list(room.knockers.values()):
        if earlier.person.token == knocker.person.token:
            _turn_away(room, earlier, Cause.REPLACED)
    room.knockers[knocker.peer] = knocker
    _consider(room, knocker)
    if len(room.knockers) > limits.KNOCKS:
        _turn_away(room, knocker, Cause.BUSY)
    elif knocker.peer in room.knockers:
        room.letters.append((knocker.peer, Waiting()))


def _consider(room: TableData, knocker: Knocker) -> None:
    person, owner = knocker.person, room.owner
    seat = next(iter(_seats_for(room, person)), None)
    if seat is None:
        _turn_away(room, knocker, Cause.FULL)
    elif seat in free_seats(room) or _needs_no_consent(room, person, seat):
        _give_seat(room, knocker.peer, person, seat)
    elif _is_run_by_a_program(room):
        _turn_away(room, knocker, Cause.NOBODY_TO_ASK)
    elif room.now - person.since >= limits.KNOCK_WAIT:
        _turn_away(room, knocker, Cause.UNANSWERED)
    else:
        heard = (knocker.asked, knocker.seat) == (owner, seat)
        knocker.seat, knocker.asked = seat, None
        if owner and owner.peer is not None:
            knocker.asked = owner
            if not heard and len(room.knockers) <= limits.KNOCKS:
                notice = Notice(NoticeKind.KNOCKED, person.name, seat, _name_on(room, seat))
                room.letters.append((owner.peer, notice))


def _seats_for(room: TableData, new: Person) -> list[int]:
    """The seats that a newcomer could be given, the likeliest first."""
    guests = [person for person in room.players if not room.is_host(person)]
    namesakes = [person for person in guests if person.own_name == new.own_name]
    playing = room.stage is Stage.PLAYING
    return [
        *(room.seats.index(person) for person in namesakes if person.away),
        *free_seats(room),
        *_bot_seats(room),
        *(room.seats.index(person) for person in guests if person.away),
        # Perhaps the same person on another device, while the old one still looks alive.
        *(room.seats.index(person) for person in namesakes if playing),
    ]


def _needs_no_consent(room: TableData, new: Person, seat: int) -> bool:
    occupant = room.seats[seat]
    if not room.setup.headless or _someone_can_answer(room):
        return False
    over_ssh = new.credentials.way is Origin.SSH
    if isinstance(occupant, Person):
        # Such a guest has no token to show, and had nothing but the password the first time.
        return over_ssh and occupant.credentials == Credentials(Origin.SSH)
    return over_ssh or room.owner is None or room.owner.unattended


def _someone_can_answer(room: TableData) -> bool:
    return any(not (person.away or person.unattended) for person in room.players)


def _is_run_by_a_program(room: TableData) -> bool:
    return bool(room.owner and room.owner.unattended) and not _someone_can_answer(room)


def _give_seat(room: TableData, peer: Peer, person: Person, seat: int) -> None:
    room.knockers.pop(peer, None)
    before, free = room.seats[seat], seat in free_seats(room)
    if isinstance(before, Person):
        room.revoke(before, Cause.REPLACED)
        if room.owner is before:
            room.owner = person
    returns = isinstance(before, Person) and before.own_name == person.own_name
    if before and (returns or not free):
        person.wins = before.wins
    room.put(seat, person)
    if returns:
        room.announce(NoticeKind.BACK, person)
    elif before and not free:
        room.announce(NoticeKind.TOOK_OVER, person, before.name)
    else:
        room.announce(NoticeKind.JOINED, person)
    _connect(room, peer, person)


def _turn_away(room: TableData, knocker: Knocker, cause: Cause) -> None:
    del room.knockers[knocker.peer]
    room.letters.append((knocker.peer, Bye(cause)))


def _knocker(room: TableData, knock: int) -> Knocker:
    if knock not in room.knockers:
        raise RequestError(Denial.NOBODY_KNOCKING)
    return room.knockers[knock]


def _bot_seats(room: TableData) -> list[int]:
    return [seat for seat, occupant in enumerate(room.seats) if isinstance(occupant, BotPlayer)]


def _name_on(room: TableData, seat: int) -> str:
    occupant = room.seats[seat]
    return occupant.name if occupant else ""
