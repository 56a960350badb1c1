"""The door: who gets in, and onto which seat. The lobby is open, and a game is closed.

1. A token or a listed key brings its own place back. A name proves nothing.
2. Whoever is at the host's terminal sits down. Everyone else knocks.
3. A knock is for the likeliest seat (`_seats_for`), or for a place among the spectators.
4. Some knocks need nobody's consent (`_is_welcome`). The others wait for it (`may_answer`).
"""

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.protocol.messages import Bye, Hello, Notice, Waiting
from dog_net.protocol.requests import Admit
from dog_net.protocol.sanitize import clean_name, name_key
from dog_net.protocol.table_state import Knock
from dog_net.table import presence
from dog_net.table.people import Origin, Peer, Person, Source, digest, free_name
from dog_net.table.state import Knocker, RequestError, TableData

_HOSTS_TERMINAL = "host"  # No guest can name it, as theirs are hex digits.


def arrive(data: TableData, peer: Peer, hello: Hello, source: Source) -> None:
    new, origin = _newcomer(data, hello, source), source.credentials.origin
    if origin is Origin.OBSERVER:
        _connect(data, peer, new)
    elif cause := data.conduct.why_revoked(new.token):
        data.outgoing.append((peer, Bye(cause)))
    elif known := _recognise(data, new, hello.watch):
        _come_back(data, peer, known, new)
    elif origin.in_process:
        _seat_local(data, peer, new)
    else:
        _knock(data, Knocker(peer, new, hello.watch))


def knows(data: TableData, token: str) -> bool:
    """Whether the token has been let in before, so that it needs no password."""
    tokens = [person.token for person in (*data.players, *data.spectators)]
    tokens += (each for result in data.results for each in result.ids)
    return digest(token) in tokens and not data.conduct.why_revoked(digest(token))


def give_up_local_seats(data: TableData) -> None:
    """Before the host arrives to watch. Whoever sat at that terminal knocks from another device."""
    for person in data.players:
        if person.credentials.origin.in_process:
            person.lock_out(Origin.LAN)
    data.owner, data.host_watches = None, True


def free_seats(data: TableData) -> list[int]:
    over = data.stage is Stage.OVER
    return [
        seat
        for seat, occupant in enumerate(data.seats)
        if occupant is None or (over and isinstance(occupant, Person) and occupant.left)
    ]


def knocks_for(data: TableData, person: Person) -> tuple[Knock, ...]:
    """Those that this person may answer."""
    return tuple(
        Knock(each.peer, each.person.name, each.seat, _user_of(data, each.seat) is not None)
        for each in data.knockers.values()
        if may_answer(data, person, each.person, each.seat)
    )


def may_answer(data: TableData, person: Person, new: Person, seat: int | None) -> bool:
    """Those who act for an idle owner undo no removal, and get at nobody's cards.

    So they give a person's seat away only after a long absence, and not to their own computer.
    """
    if person is data.owner:
        return True
    if data.conduct.was_removed(new):
        return False
    occupant = None if seat is None or seat in free_seats(data) else data.seats[seat]
    if not isinstance(occupant, Person):
        return data.may_manage(person)
    if not occupant.away:
        return person is occupant
    is_gone = presence.is_gone(data, occupant, limits.STAND_IN_AFTER)
    return data.may_manage(person) and is_gone and new.address != person.address


def admit(data: TableData, by: Person, request: Admit) -> None:
    knocker = _knocker(data, by, request.knock)
    new, seat = knocker.person, knocker.seat
    if request.seat is not None and request.seat != seat:
        if knocker.watches or request.seat not in _seats_for(data, new):
            is_taken = isinstance(data.occupant_of(request.seat), Person)
            raise RequestError(Denial.SEAT_TAKEN if is_taken else Denial.WRONG_SEAT)
        seat = request.seat
    if not may_answer(data, by, new, seat):
        raise RequestError(Denial.OWNER_ONLY)
    if _user_of(data, seat) and not request.in_use:
        raise RequestError(Denial.SEAT_IN_USE)
    data.conduct.forgive(new)
    _let_in(data, knocker, seat)


def deny(data: TableData, by: Person, knock: int) -> None:
    _turn_away(data, _knocker(data, by, knock), Cause.DENIED)


def reconcile(data: TableData) -> None:
    """Considers every waiting knock again, since seats and the owner may have changed."""
    for knocker in list(data.knockers.values()):
        _consider(data, knocker)


# Those who need not knock.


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


# Knocks.


def _knock(data: TableData, knocker: Knocker) -> None:
    for earlier in list(data.knockers.values()):
        if earlier.person.token == knocker.person.token:
            _turn_away(data, earlier, Cause.REPLACED)
    # They are counted apart, so that a crowd of spectators keeps no player out.
    waiting = sum(other.watches == knocker.watches for other in data.knockers.values())
    data.knockers[knocker.peer] = knocker
    _consider(data, knocker, may_wait=waiting < limits.KNOCKS)
    if knocker.peer in data.knockers:
        data.outgoing.append((knocker.peer, Waiting()))


def _consider(data: TableData, knocker: Knocker, *, may_wait: bool = True) -> None:
    new = knocker.person
    seat = None if knocker.watches else next(iter(_seats_for(data, new)), None)
    # A hosted guest has no way to ask for a spectator's place, so gets one at a full table.
    would_watch = knocker.watches or new.credentials.origin.is_hosted
    if seat is None and not (would_watch and len(data.spectators) < limits.SPECTATORS):
        _turn_away(data, knocker, Cause.FULL)
    elif _is_welcome(data, new, seat):
        _let_in(data, knocker, seat)
    elif data.owner and data.owner.unattended and _nobody_to_ask(data):
        _turn_away(data, knocker, Cause.NOBODY_TO_ASK)
    elif not may_wait:
        _turn_away(data, knocker, Cause.BUSY)
    elif data.now - new.since >= limits.KNOCK_WAIT:
        _turn_away(data, knocker, Cause.UNANSWERED)
    else:
        _tell_owner(data, knocker, seat)


def _seats_for(data: TableData, new: Person) -> list[int]:
    """The seats that a newcomer could be given, the likeliest first."""
    guests = [person for person in data.players if not data.is_host(person)]
    away = [person for person in guests if person.away]
    # Perhaps the same person on another device, while the old one still looks alive.
    in_use = [
        person
        for person in guests
        if data.stage is Stage.PLAYING
        and not (person.away or person.credentials.origin.in_process or _is_beside(new, person))
    ]
    return [
        *(data.seats.index(person) for person in away if _is_namesake(new, person)),
        *free_seats(data),
        *data.bot_seats(),
        *map(data.seats.index, away),
        *(data.seats.index(person) for person in in_use if _is_namesake(new, person)),
    ]


def _is_welcome(data: TableData, new: Person, seat: int | None) -> bool:
    """Whether a newcomer may have that seat, or without one may watch, with nobody's consent."""
    if data.conduct.was_removed(new):
        return False
    owner, is_hosted = data.owner, new.credentials.origin.is_hosted
    occupant = None if seat is None or seat in free_seats(data) else data.seats[seat]
    if isinstance(occupant, Person):
        # Such a guest has no token to show, and had nothing but the password the first time.
        came_alike = occupant.credentials.origin is new.credentials.origin
        return is_hosted and came_alike and not occupant.credentials.key and _nobody_to_ask(data)
    if occupant is None and (data.stage is Stage.LOBBY or data.conduct.was_watching(new.token)):
        return True
    if owner and _is_beside(new, owner):
        return True
    # An owner who has only just dropped out is waited for.
    return _nobody_to_ask(data) and (is_hosted or owner is None or owner.unattended)


def _nobody_to_ask(data: TableData) -> bool:
    return data.setup.headless and all(each.away or each.unattended for each in data.players)


def _tell_owner(data: TableData, knocker: Knocker, seat: int | None) -> None:
    """Once, and again if the owner or the seat changes."""
    owner = data.owner if data.owner and not data.owner.away else None
    is_news = (knocker.told, knocker.seat) != (owner, seat)
    knocker.told, knocker.seat = owner, seat
    if is_news and owner and owner.peer is not None:
        occupant = None if seat is None else data.seats[seat]
        what = NoticeKind.ASKS_TO_WATCH if seat is None else NoticeKind.KNOCKED
        notice = Notice(what, knocker.person.name, seat, occupant.name if occupant else "")
        data.outgoing.append((owner.peer, notice))


def _knocker(data: TableData, by: Person, knock: int) -> Knocker:
    knocker = data.knockers.get(knock)
    if knocker is None:
        raise RequestError(Denial.NOBODY_KNOCKING)
    if not may_answer(data, by, knocker.person, knocker.seat):
        raise RequestError(Denial.OWNER_ONLY)
    return knocker


def _turn_away(data: TableData, knocker: Knocker, cause: Cause) -> None:
    del data.knockers[knocker.peer]
    data.outgoing.append((knocker.peer, Bye(cause)))


def _let_in(data: TableData, knocker: Knocker, seat: int | None) -> None:
    peer, new = knocker.peer, knocker.person
    del data.knockers[peer]
    if seat is not None:
        _give_seat(data, peer, new, seat)
        return
    _watch(data, peer, new)
    if not knocker.watches:
        data.outgoing.append((peer, Notice(NoticeKind.TABLE_FULL, new.name)))


# Taking a place.


def _give_seat(data: TableData, peer: Peer, person: Person, seat: int) -> None:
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


def _watch(data: TableData, peer: Peer, person: Person) -> None:
    person.id = data.new_id()
    person.name = free_name(person.name, [other.name for other in data.everyone()])
    data.announce_spectator(NoticeKind.WATCHING, person)
    data.spectators.append(person)
    _connect(data, peer, person)


def _connect(data: TableData, peer: Peer, person: Person) -> None:
    person.peer, person.since, person.last_request = peer, data.now, data.now
    data.connected[peer] = person
    if data.is_host(person):
        data.owner = person


def _user_of(data: TableData, seat: int | None) -> Person | None:
    """The connected person on that seat."""
    occupant = None if seat is None else data.seats[seat]
    return occupant if isinstance(occupant, Person) and not occupant.away else None


def _is_namesake(new: Person, other: Person) -> bool:
    return name_key(new.own_name) in (name_key(other.own_name), name_key(other.name))


def _is_beside(new: Person, other: Person) -> bool:
    return new.terminal is not None and new.terminal == other.terminal


def _other_hand(data: TableData, new: Person) -> Person | None:
    """Whoever gives the name of someone at the same keyboard is that person."""
    beside = (each for each in data.players if _is_beside(new, each))
    return next((each for each in beside if _is_namesake(new, each)), None)
