"""Arranging the table: seats, bots and rules."""

from itertools import zip_longest

from dog_engine.bots import Level
from dog_engine.variant import Rules
from dog_net.protocol.codes import Denial
from dog_net.table.people import BotPlayer, Occupant, Person
from dog_net.table.state import RequestError, TableData


def sit(data: TableData, person: Person, seat: int) -> None:
    other = data.occupant_of(seat)
    if isinstance(other, Person) and other is not person:
        raise RequestError(Denial.SEAT_TAKEN)
    data.seats[data.seats.index(person)] = other
    data.seats[seat] = person


def add_bot(data: TableData, seat: int | None = None, level: Level | None = None) -> None:
    if seat is None:
        seat = max(seat for seat, occupant in enumerate(data.seats) if occupant is None)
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


def set_rules(data: TableData, rules: Rules) -> None:
    if len(data.players) > rules.seats:
        raise RequestError(Denial.TOO_MANY_PEOPLE)
    seats: list[Occupant | None] = [None] * rules.seats
    displaced = []
    # Team by team, so that partners stay partners at a table of another size.
    for old_team, new_team in zip_longest(data.rules.all_teams(), rules.all_teams(), fillvalue=()):
        for old, new in zip(old_team, new_team, strict=False):
            seats[new] = data.seats[old]
        without_place = [data.seats[old] for old in old_team[len(new_team) :]]
        displaced += [occupant for occupant in without_place if isinstance(occupant, Person)]
    spare = [seat for seat, occupant in enumerate(seats) if not isinstance(occupant, Person)]
    spare.sort(key=lambda seat: seats[seat] is not None)
    for seat, person in zip(spare, displaced, strict=False):
        seats[seat] = person
    data.rules, data.seats = rules, seats


def reopen(data: TableData) -> None:
    """Clears the last game away, and frees the seats of those who have left."""
    data.match = None
    for person in data.players:
        person.stand_in = person.awaited = False
        if person.left:
            data.seats[data.seats.index(person)] = None
