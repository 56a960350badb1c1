"""The owner's settings: bots, rules and the clock."""

from itertools import zip_longest

from dog_engine.bots import Level
from dog_engine.variant import Rules
from dog_net.protocol import limits
from dog_net.protocol.codes import Denial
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
