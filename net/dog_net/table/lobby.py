"""What is arranged between games: bots, rules, the clock and the match, and who sits where."""

from itertools import zip_longest

from dog_engine.bots import Level
from dog_engine.variant import Rules
from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind, Reseat, Stage
from dog_net.table.people import BotPlayer, Occupant, Person
from dog_net.table.state import RequestError, TableData


def add_bot(data: TableData, seat: int | None = None, level: Level | None = None) -> None:
    if seat is None:
        seat = data.empty_seats()[-1]
    if data.occupant_of(seat):
        raise RequestError(Denial.SEAT_TAKEN)
    data.put_bot(seat, level)


def remove_bot(data: TableData, seat: int) -> None:
    if not isinstance(data.occupant_of(seat), BotPlayer):
        raise RequestError(Denial.WRONG_SEAT)
    data.seats[seat] = None


def set_level(data: TableData, seat: int, level: Level) -> None:
    occupant = data.occupant_of(seat)
    if occupant is None or (isinstance(occupant, Person) and not occupant.stand_in):
        raise RequestError(Denial.WRONG_SEAT)
    occupant.level = level


def set_rules(data: TableData, rules: Rules | None) -> None:
    if rules is None:
        raise RequestError(Denial.MALFORMED)
    if len(data.players) > rules.seats:
        raise RequestError(Denial.TOO_MANY_PEOPLE)
    seats: list[Occupant | None] = [None] * rules.seats
    displaced: list[Occupant] = []
    # Team by team, so that partners stay partners at a table of another size.
    for old_team, new_team in zip_longest(data.rules.all_teams(), rules.all_teams(), fillvalue=()):
        for old, new in zip(old_team, new_team, strict=False):
            seats[new] = data.seats[old]
        without_place = [data.seats[old] for old in old_team[len(new_team) :]]
        displaced += filter(None, without_place)
    displaced.sort(key=lambda occupant: isinstance(occupant, BotPlayer))
    spare = [seat for seat, occupant in enumerate(seats) if not isinstance(occupant, Person)]
    spare.sort(key=lambda seat: seats[seat] is not None)
    for seat, occupant in zip(spare, displaced, strict=False):
        if seats[seat] is None or isinstance(occupant, Person):
            seats[seat] = occupant
    data.rules, data.seats = rules, seats


def set_clock(data: TableData, seconds: int) -> None:
    if 0 < seconds < limits.SHORTEST_CLOCK:
        raise RequestError(Denial.MALFORMED)
    data.clock, data.clock_started = seconds, data.now


def set_match(data: TableData, first_to: int) -> None:
    """The games won so far count, unless they would have decided it already."""
    if first_to and first_to not in limits.MATCH_LENGTHS:
        raise RequestError(Denial.MALFORMED)
    if first_to != data.first_to:
        data.first_to = first_to
        _clear_a_decided_score(data)


def _clear_a_decided_score(data: TableData) -> None:
    if any(0 < data.first_to <= occupant.wins for occupant in data.everyone()):
        for occupant in data.everyone():
            occupant.wins = 0


def swap(data: TableData, first: int, second: int) -> None:
    one, other = data.occupant_of(first), data.occupant_of(second)
    data.seats[first], data.seats[second] = other, one
    if one and other and one is not other:
        data.announce(NoticeKind.SWAPPED, one, other.name)


def draw_teams(data: TableData, by: Person) -> None:
    data.draws += 1
    data.random("lot", data.draws).shuffle(data.seats)
    data.announce(NoticeKind.TEAMS_DRAWN, by)


def take_seat(data: TableData, person: Person, seat: int | None) -> None:
    if person in data.seats:
        person.standing_up = False
        return
    open_seats = _open_seats(data) if data.stage is Stage.LOBBY else []
    if seat is not None and data.stage is Stage.LOBBY:
        if isinstance(data.occupant_of(seat), Person):
            raise RequestError(Denial.SEAT_TAKEN)
        _seat_spectator(data, person, seat)
    elif open_seats:
        _seat_spectator(data, person, open_seats[0])
    elif person not in data.queue:
        data.queue.append(person)
        data.announce_spectator(NoticeKind.QUEUED, person)


def stand_up(data: TableData, person: Person) -> None:
    if person in data.queue:
        data.queue.remove(person)
    elif len(data.spectators) >= limits.SPECTATORS:
        raise RequestError(Denial.NOT_NOW)
    elif data.stage is Stage.LOBBY:
        _make_spectator(data, person)
    else:
        person.standing_up = True
        data.announce_spectator(NoticeKind.STANDING_UP, person)


def reopen(data: TableData) -> None:
    """Clears the last game away, and frees the seats of those who have left or stand up."""
    data.live, data.advised = None, {}
    _clear_a_decided_score(data)
    for person in data.players:
        person.stand_in = person.awaited = person.resting = False
        if person.left or (person.standing_up and person.away):
            data.seats[data.seats.index(person)] = None
            data.conduct.note_departure(person)
        elif person.standing_up:
            _make_spectator(data, person)
    _seat_queue(data, _open_seats(data))


def reseat(data: TableData, how: Reseat, by: Person) -> None:
    if how is Reseat.REDRAW:
        draw_teams(data, by)
    elif how is Reseat.ROTATE:
        _make_way_for_queue(data)
        _rotate(data)


def reconcile(data: TableData) -> None:
    if data.stage is Stage.LOBBY:
        _seat_queue(data, data.empty_seats())


def _open_seats(data: TableData) -> list[int]:
    return data.empty_seats() + data.bot_seats()


def _seat_queue(data: TableData, seats: list[int]) -> None:
    for person, seat in zip(list(data.queue), seats, strict=False):
        _seat_spectator(data, person, seat)


def _make_way_for_queue(data: TableData) -> None:
    """Those who have played longest give their seats to the queue, and join its end."""
    veterans = [person for person in data.players if person.games_in_a_row and not person.away]
    veterans.sort(key=lambda person: person.games_in_a_row, reverse=True)
    for newcomer, veteran in zip(list(data.queue), veterans, strict=False):
        seat = data.seats.index(veteran)
        _make_spectator(data, veteran)
        data.queue.append(veteran)
        _seat_spectator(data, newcomer, seat)


def _rotate(data: TableData) -> None:
    """The circle method of round-robin tournaments: in pairs, everyone partners everyone once."""
    rows = zip(*data.rules.all_teams(), strict=True)
    circle = [seat for n, row in enumerate(rows) for seat in (reversed(row) if n % 2 else row)]
    moving, before = circle[1:], list(data.seats)
    for old, new in zip(moving, moving[1:] + moving[:1], strict=True):
        data.seats[new] = before[old]


def _seat_spectator(data: TableData, person: Person, seat: int) -> None:
    data.spectators.remove(person)
    if person in data.queue:
        data.queue.remove(person)
    data.put(seat, person)
    data.announce(NoticeKind.JOINED, person)


def _make_spectator(data: TableData, person: Person) -> None:
    data.seats[data.seats.index(person)] = None
    person.standing_up, person.games_in_a_row, person.letter = False, 0, ""
    data.spectators.append(person)
    data.announce(NoticeKind.WATCHING, person)
