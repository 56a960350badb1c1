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


def arrive(data: TableData, peer: Peer, hello: Hello, credentials: Credentials) -> None:
    name = clean_name(hello.name)
    person = Person(name, name, digest(hello.token), credentials, data.setup.level, since=data.now)
    person.unattended = hello.unattended
    if credentials.origin is Origin.OBSERVER:
        _connect(data, peer, person)
    elif person.token in data.revoked:
        data.outgoing.append((peer, Bye(data.revoked[person.token])))
    elif known := _recognise(data, person, hello.watch):
        _come_back(data, peer, known, person)
    elif credentials.origin is Origin.HOST:
        _seat_host(data, peer, person)
    elif hello.watch:
        _watch(data, peer, person)
    else:
        _knock(data, Knocker(peer, person))


def knows(data: TableData, token: str) -> bool:
    return any(person.token == digest(token) for person in (*data.players, *data.spectators))


def free_seats(data: TableData) -> list[int]:
    over = data.stage is Stage.OVER
    return [
        seat
        for seat, occupant in enumerate(data.seats)
        if occupant is None or (over and isinstance(occupant, Person) and occupant.left)
    ]


def admit(data: TableData, knock: int, seat: int | None) -> None:
    knocker = _knocker(data, knock)
    assert knocker.seat is not None
    if seat is None:
        seat = knocker.seat
    occupant = data.occupant_of(seat)
    if isinstance(occupant, Person) and seat not in _seats_for(data, knocker.person):
        raise RequestError(Denial.SEAT_TAKEN)
    _give_seat(data, knocker.peer, knocker.person, seat)


def deny(data: TableData, knock: int) -> None:
    _reject(data, _knocker(data, knock), Cause.DENIED)


def reconcile(data: TableData) -> None:
    """Considers every waiting knock again, since seats and the owner may have changed."""
    for knocker in list(data.knockers.values()):
        _consider(data, knocker)


def _recognise(data: TableData, new: Person, watch: bool) -> Person | None:
    for person in (*data.players, *data.spectators):
        if person.token == new.token:
            return person
    if watch or not (new.credentials.key or new.credentials.origin is Origin.HOST):
        return None
    # Two people may share a key, so a seat in use goes only to the same name.
    holders = [
        person
        for person in data.players
        if person.credentials == new.credentials and (person.away or person.own_name == new.name)
    ]
    return min(holders, key=lambda person: person.own_name != new.name, default=None)


def _connect(data: TableData, peer: Peer, person: Person) -> None:
    person.peer, person.since = peer, data.now
    data.connected[peer] = person
    if data.is_host(person):
        data.owner = person


def _come_back(data: TableData, peer: Peer, person: Person, new: Person) -> None:
    if person.peer is not None and person.peer > peer:
        # A hello that was held up on a connection which its sender has since given up.
        data.outgoing.append((peer, Bye(Cause.REPLACED)))
        return
    # Nobody is told when an old connection is only swapped for a new one.
    if (person.away and not data.is_host(person)) or person.stand_in:
        presence.take_back(data, person)
    person.left, person.unattended = False, new.unattended
    if new.token == person.token:
        data.disconnect(person, Cause.REPLACED)
    else:
        data.revoke(person, Cause.REPLACED)
        person.token, person.seq = new.token, 0
    _connect(data, peer, person)


def _seat_host(data: TableData, peer: Peer, person: Person) -> None:
    if seats := free_seats(data) or _bot_seats(data):
        _give_seat(data, peer, person, seats[0])
    else:
        _watch(data, peer, person)


def _watch(data: TableData, peer: Peer, person: Person) -> None:
    if len(data.spectators) >= limits.SPECTATORS:
        data.outgoing.append((peer, Bye(Cause.FULL)))
        return
    person.name = free_name(person.name, [other.name for other in data.everyone()])
    data.announce(NoticeKind.WATCHING, person)
    data.spectators.append(person)
    _connect(data, peer, person)


def _knock(data: TableData, knocker: Knocker) -> None:
    for earlier in list(data.knockers.values()):
        if earlier.person.token == knocker.person.token:
            _reject(data, earlier, Cause.REPLACED)
    data.knockers[knocker.peer] = knocker
    _consider(data, knocker)
    if len(data.knockers) > limits.KNOCKS:
        _reject(data, knocker, Cause.BUSY)
    elif knocker.peer in data.knockers:
        data.outgoing.append((knocker.peer, Waiting()))


def _consider(data: TableData, knocker: Knocker) -> None:
    person, owner = knocker.person, data.owner
    seat = next(iter(_seats_for(data, person)), None)
    if seat is None:
        _reject(data, knocker, Cause.FULL)
    elif seat in free_seats(data) or _needs_no_consent(data, person, seat):
        _give_seat(data, knocker.peer, person, seat)
    elif _is_run_by_a_program(data):
        _reject(data, knocker, Cause.NOBODY_TO_ASK)
    elif data.now - person.since >= limits.KNOCK_WAIT:
        _reject(data, knocker, Cause.UNANSWERED)
    else:
        already_asked = (knocker.asked, knocker.seat) == (owner, seat)
        knocker.seat, knocker.asked = seat, None
        if owner and owner.peer is not None:
            knocker.asked = owner
            if not already_asked and len(data.knockers) <= limits.KNOCKS:
                notice = Notice(NoticeKind.KNOCKED, person.name, seat, _name_on(data, seat))
                data.outgoing.append((owner.peer, notice))


def _seats_for(data: TableData, new: Person) -> list[int]:
    """The seats that a newcomer could be given, the likeliest first."""
    guests = [person for person in data.players if not data.is_host(person)]
    namesakes = [person for person in guests if person.own_name == new.own_name]
    playing = data.stage is Stage.PLAYING
    return [
        *(data.seats.index(person) for person in namesakes if person.away),
        *free_seats(data),
        *_bot_seats(data),
        *(data.seats.index(person) for person in guests if person.away),
        # Perhaps the same person on another device, while the old one still looks alive.
        *(data.seats.index(person) for person in namesakes if playing),
    ]


def _needs_no_consent(data: TableData, new: Person, seat: int) -> bool:
    occupant = data.seats[seat]
    if not data.setup.headless or _someone_can_answer(data):
        return False
    over_ssh = new.credentials.origin is Origin.SSH
    if isinstance(occupant, Person):
        # Such a guest has no token to show, and had nothing but the password the first time.
        return over_ssh and occupant.credentials == Credentials(Origin.SSH)
    return over_ssh or data.owner is None or data.owner.unattended


def _someone_can_answer(data: TableData) -> bool:
    return any(not (person.away or person.unattended) for person in data.players)


def _is_run_by_a_program(data: TableData) -> bool:
    return bool(data.owner and data.owner.unattended) and not _someone_can_answer(data)


def _give_seat(data: TableData, peer: Peer, person: Person, seat: int) -> None:
    data.knockers.pop(peer, None)
    before, free = data.seats[seat], seat in free_seats(data)
    if isinstance(before, Person):
        data.revoke(before, Cause.REPLACED)
        if data.owner is before:
            data.owner = person
    returns = isinstance(before, Person) and before.own_name == person.own_name
    if before and (returns or not free):
        person.wins = before.wins
    data.put(seat, person)
    if returns:
        data.announce(NoticeKind.BACK, person)
    elif before and not free:
        data.announce(NoticeKind.TOOK_OVER, person, before.name)
    else:
        data.announce(NoticeKind.JOINED, person)
    _connect(data, peer, person)


def _reject(data: TableData, knocker: Knocker, cause: Cause) -> None:
    del data.knockers[knocker.peer]
    data.outgoing.append((knocker.peer, Bye(cause)))


def _knocker(data: TableData, knock: int) -> Knocker:
    if knock not in data.knockers:
        raise RequestError(Denial.NOBODY_KNOCKING)
    return data.knockers[knock]


def _bot_seats(data: TableData) -> list[int]:
    return [seat for seat, occupant in enumerate(data.seats) if isinstance(occupant, BotPlayer)]


def _name_on(data: TableData, seat: int) -> str:
    occupant = data.seats[seat]
    return occupant.name if occupant else ""
