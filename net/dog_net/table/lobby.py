"""Arranging the table: seats, bots and rules."""

from dog_engine.bots import Level
from dog_engine.variant import Rules
from dog_net.protocol.codes import Denial
from dog_net.table.people import BotPlayer, Occupant, Person
from dog_net.table.state import RequestError, TableData


def sit(room: TableData, person: Person, seat: int) -> None:
    other = room.on(seat)
    if isinstance(other, Person) and other is not person:
        raise RequestError(Denial.SEAT_TAKEN)
    room.seats[room.seats.index(person)] = other
    room.seats[seat] = person


def add_bot(room: TableData, seat: int | None = None, level: Level | None = None) -> None:
    if seat is None:
        seat = max(seat for seat, occupant in enumerate(room.seats) if occupant is None)
    if room.on(seat):
        raise RequestError(Denial.SEAT_TAKEN)
    room.put_bot(seat, level)


def remove_bot(room: TableData, seat: int) -> None:
    if not isinstance(room.on(seat), BotPlayer):
        raise RequestError(Denial.WRONG_SEAT)
    room.seats[seat] = None


def set_level(room: TableData, seat: int, level: Level) -> None:
    occupant = room.on(seat)
    if occupant is None or (isinstance(occupant, Person) and not occupant.stand_in):
        raise RequestError(Denial.WRONG_SEAT)
    occupant.level = level


def set_rules(room: TableData, rules: Rules) -> None:
    if len(room.players) > rules.seats:
        raise RequestError(Denial.TOO_MANY_PEOPLE)
    seats: list[Occupant | None] = [None] * rules.seats
    displaced = []
    # Pair by pair, so that partners stay partners at a table of another size.
    for index, pair in enumerate(room.rules.pairs()):
        if index < rules.seats // 2:
            for old, new in zip(pair, rules.pair(index), strict=True):
                seats[new] = room.seats[old]
        else:
            displaced += [room.seats[old] for old in pair if isinstance(room.seats[old], Person)]
    spare = [seat for seat, occupant in enumerate(seats) if not isinstance(occupant, Person)]
    spare.sort(key=lambda seat: seats[seat] is not None)
    for seat, person in zip(spare, displaced, strict=False):
        seats[seat] = person
    room.rules, room.seats = rules, seats


def reopen(room: TableData) -> None:
    """Clears the last game away, and frees the seats of those who have left."""
    room.match = None
    for person in room.players:
        person.stand_in = person.awaited = False
        if person.left:
            room.seats[room.seats.index(person)] = None
