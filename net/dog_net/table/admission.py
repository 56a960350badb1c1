"""Who gets in, and onto which seat.

A token or a listed key brings its own seat back. A free seat goes to whoever comes. Any other
seat takes the owner's consent; a name only decides which seat the owner is asked about.
Someone who was removed needs consent even for a free seat.
A program cannot be asked: where only programs play, a bot's seat is open and a person's is not.
"""

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.protocol.messages import Bye, Hello, Notice, Waiting
from dog_net.protocol.sanitize import clean_name, name_key
from dog_net.protocol.tokens import digest
from dog_net.table import presence, updates
from dog_net.table.people import (
    Credentials,
    Origin,
    Peer,
    Person,
    Source,
    free_name,
)
from dog_net.table.state import Knocker, RequestError, TableData

_HOSTS_TERMINAL = "host"  # No guest can name it, as theirs are hex digits.


def arrive(data: TableData, peer: Peer, hello: Hello, source: Source) -> None:
    person = _newcomer(data, hello, source)
    origin = source.credentials.origin
    if origin is Origin.OBSERVER:
        _connect(data, peer, person)
        return
    known = _recognise(data, person, hello.watch)
    if cause := data.conduct.why_revoked(person.token):
        data.outgoing.append((peer, Bye(cause)))
        return
    _send_missed_result(data, peer, person, hello.unfinished, is_known=known is not None)
    if known:
        _come_back(data, peer, known, person)
    elif origin.in_process:
        _seat_local(data, peer, person)
    elif hello.watch:
        _watch(data, peer, person)
    else:
        _knock(data, Knocker(peer, person))


def knows(data: TableData, token: str) -> bool:
    """Whether the token has been let in before, so that it needs no password."""
    tokens = [person.token for person in (*data.players, *data.spectators)]
    return digest(token) in (*tokens, *(each for result in data.results for each in result.ids))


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
    data.conduct.forgive(knocker.person)
    _give_seat(data, knocker.peer, knocker.person, seat)


def deny(data: TableData, knock: int) -> None:
    _reject(data, _knocker(data, knock), Cause.DENIED)


def reconcile(data: TableData) -> None:
    """Considers every waiting knock again, since seats and the owner may have changed."""
    for knocker in list(data.knockers.values()):
        _consider(data, knocker)


def _newcomer(data: TableData, hello: Hello, source: Source) -> Person:
    name = clean_name(hello.name)
    person = Person(
        name,
        name,
        digest(hello.token),
        source.credentials,
        data.setup.level,
        since=data.now,
        unattended=hello.unattended,
        address=source.address,
        terminal=_HOSTS_TERMINAL if source.credentials.origin.in_process else hello.terminal,
    )
    data.conduct.note_arrival(person)
    return person


def _recognise(data: TableData, new: Person, watch: bool) -> Person | None:
    for person in (*data.players, *data.spectators):
        if person.token == new.token:
            return person
    alike = [person for person in data.players if person.credentials == new.credentials]
    if new.credentials.origin is Origin.LOCAL:
        return next((each for each in alike if each.away and each.own_name == new.name), None)
    if watch or not (new.credentials.key or new.credentials.origin is Origin.HOST):
        return None
    # Two people may share a key, so a seat in use goes only to the same name.
    holders = [person for person in alike if person.away or person.own_name == new.name]
    return min(holders, key=lambda person: person.own_name != new.name, default=None)


def _send_missed_result(
    data: TableData, peer: Peer, person: Person, game: int, *, is_known: bool
) -> None:
    result = next((result for result in data.results if result.game == game), None)
    still_shown = data.match is not None and data.match.result is result
    if result and not (still_shown and is_known):
        data.outgoing += [(peer, message) for message in updates.missed(result, person.token)]


def _connect(data: TableData, peer: Peer, person: Person) -> None:
    person.peer, person.since, person.last_request = peer, data.now, data.now
    data.connected[peer] = person
    if data.is_host(person):
        data.owner = person


def _come_back(data: TableData, peer: Peer, person: Person, new: Person) -> None:
    if person.peer is not None and person.peer > peer:
        # A hello that was held up on a connection which its sender has since given up.
        data.outgoing.append((peer, Bye(Cause.REPLACED)))
        return
    # Nobody is told when an old connection is only swapped for a new one.
    was_missed = (person.away and not data.is_host(person)) or person.stand_in
    if was_missed and (person.left or not person.resting):
        presence.take_back(data, person)
    person.left = False
    person.unattended, person.address = new.unattended, new.address
    person.terminal = new.terminal
    if new.token == person.token:
        data.disconnect(person, Cause.REPLACED)
    elif new.credentials.origin.in_process:  # The ticket counts here, and not the token.
        data.disconnect(person, Cause.REPLACED)
        person.seq = 0
    else:
        data.revoke(person, Cause.REPLACED)
        person.token, person.seq = new.token, 0
    _connect(data, peer, person)


def _seat_local(data: TableData, peer: Peer, person: Person) -> None:
    """Whoever is at the host's terminal needs nobody's consent."""
    is_host = person.credentials.origin is Origin.HOST
    seats, hosts_seat = free_seats(data) + data.bot_seats(), data.seat_of(data.owner)
    if data.setup.solo and hosts_seat is not None:
        seats.sort(key=lambda seat: seat not in data.rules.team(hosts_seat))
    if seats and not (is_host and data.host_watches):
        _give_seat(data, peer, person, seats[0])
    elif is_host:
        _watch(data, peer, person)
    else:
        data.outgoing.append((peer, Bye(Cause.FULL)))


def _watch(data: TableData, peer: Peer, person: Person) -> None:
    if data.conduct.was_removed(person):
        data.outgoing.append((peer, Bye(Cause.REMOVED)))
    elif len(data.spectators) >= limits.SPECTATORS:
        data.outgoing.append((peer, Bye(Cause.FULL)))
    else:
        person.id = data.new_id()
        person.name = free_name(person.name, [other.name for other in data.everyone()])
        data.announce_spectator(NoticeKind.WATCHING, person)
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
        _turn_to_watching(data, knocker)
    elif _needs_no_consent(data, person, seat):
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


def _turn_to_watching(data: TableData, knocker: Knocker) -> None:
    """An SSH guest has no way to ask for a spectator's place, so is given one at a full table."""
    if knocker.person.credentials.origin is not Origin.SSH:
        _reject(data, knocker, Cause.FULL)
        return
    del data.knockers[knocker.peer]
    _watch(data, knocker.peer, knocker.person)
    if knocker.peer in data.connected:
        data.outgoing.append((knocker.peer, Notice(NoticeKind.TABLE_FULL, knocker.person.name)))


def _seats_for(data: TableData, new: Person) -> list[int]:
    """The seats that a newcomer could be given, the likeliest first."""
    guests = [
        person for person in data.players if person.away or not person.credentials.origin.in_process
    ]
    guests = [person for person in guests if not data.is_host(person)]
    namesakes = [person for person in guests if person.own_name == new.own_name]
    playing = data.stage is Stage.PLAYING
    return [
        *(data.seats.index(person) for person in namesakes if person.away),
        *free_seats(data),
        *data.bot_seats(),
        *(data.seats.index(person) for person in guests if person.away),
        # Perhaps the same person on another device, while the old one still looks alive.
        *(data.seats.index(person) for person in namesakes if playing),
    ]


def _needs_no_consent(data: TableData, new: Person, seat: int) -> bool:
    occupant = data.seats[seat]
    if data.conduct.was_removed(new):
        return False
    if seat in free_seats(data):
        return True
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
    returns = isinstance(before, Person) and _is_namesake(person, before)
    if same := before if returns else _other_hand(data, person):
        person.id, person.wins = same.id, same.wins
    data.put(seat, person)
    # A solo table is filled with bots before anyone sits, so nobody has seen them yet.
    is_opening = data.setup.solo and not data.games
    if returns:
        data.announce(NoticeKind.BACK, person)
    elif before and not free and not is_opening:
        data.announce(NoticeKind.TOOK_OVER, person, before.name)
    else:
        data.announce(NoticeKind.JOINED, person)
    _connect(data, peer, person)


def _is_namesake(new: Person, other: Person) -> bool:
    return name_key(new.own_name) in (name_key(other.own_name), name_key(other.name))


def _other_hand(data: TableData, new: Person) -> Person | None:
    """Whoever gives the name of someone at the same keyboard is that person."""
    beside = (each for each in data.players if new.terminal and each.terminal == new.terminal)
    return next((each for each in beside if _is_namesake(new, each)), None)


def _reject(data: TableData, knocker: Knocker, cause: Cause) -> None:
    del data.knockers[knocker.peer]
    data.outgoing.append((knocker.peer, Bye(cause)))


def _knocker(data: TableData, knock: int) -> Knocker:
    if knock not in data.knockers:
        raise RequestError(Denial.NOBODY_KNOCKING)
    return data.knockers[knock]


def _name_on(data: TableData, seat: int) -> str:
    occupant = data.seats[seat]
    return occupant.name if occupant else ""
