"""A table as the lines of a save, and back."""

import string
from collections.abc import Sequence

from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.notation import opening_text, parse_entry, parse_opening
from dog_engine.record import Acted, Record
from dog_engine.variant import Rules
from dog_net.protocol.sanitize import clean_name, clean_table_name
from dog_net.storage.save_format import Moved, Opened, SavedSeat, SaveRecord, Seated, Undone
from dog_net.table.match import Match
from dog_net.table.people import BotPlayer, Credentials, Occupant, Origin, Person
from dog_net.table.state import Setup, TableData


class BrokenSave(Exception):
    """Lines that make no table. `index` counts them from 0."""

    def __init__(self, index: int, reason: Reason | None = None) -> None:
        super().__init__(index, reason)
        self.index = index
        self.reason = reason


def opened(room: TableData, record: Record) -> Opened:
    setup = room.setup
    return Opened(
        table=room.id,
        name=setup.name,
        game=room.games,
        seats=record.rules.seats,
        house=tuple(sorted(record.rules.house)),
        leader=record.leader,
        level=setup.level,
        solo=setup.solo,
        seed=None if setup.seed is None else str(setup.seed),
        position=opening_text(record),
    )


def seated(room: TableData) -> Seated:
    seats = tuple([_sitter(occupant) for occupant in room.seats if occupant])
    return Seated(seats, room.pace, room.seat_of(room.owner))


def restore(lines: Sequence[SaveRecord], headless: bool) -> TableData:
    """The table as it was, with every person away. Raises `BrokenSave`."""
    index = 0
    try:
        room, match = _reopen(lines[0], headless)
        seqs: dict[str, int] = {}
        for index, line in enumerate(lines):  # noqa: B007 (the handlers name the line)
            match = _follow(room, match, line, seqs)
    except IllegalMove as illegal:
        raise BrokenSave(index, illegal.reason) from illegal
    except (ValueError, IndexError) as error:
        raise BrokenSave(index) from error
    if None in room.seats:
        raise BrokenSave(index)
    room.match = match
    for person in room.players:
        person.seq = seqs.get(person.token, 0)
    if room.owner and not (headless or room.is_host(room.owner)):
        room.owner = None
    return room


def _reopen(line: SaveRecord, headless: bool) -> tuple[TableData, Match]:
    if not isinstance(line, Opened):
        raise ValueError("a save begins by opening a game")
    rules = Rules(line.seats, frozenset(line.house))
    seed = None if line.seed is None else int(line.seed)
    name = clean_table_name(line.name)
    setup = Setup(name, rules, level=line.level, seed=seed, solo=line.solo, headless=headless)
    room = TableData(line.table, setup)
    room.games = line.game
    return room, Match(Record(rules, line.leader, (), parse_opening(rules, line.position)))


def _follow(room: TableData, match: Match, line: SaveRecord, seqs: dict[str, int]) -> Match:
    def note(seat: int, seq: int) -> None:
        person = room.seats[seat]
        if seq and isinstance(person, Person):
            seqs[person.token] = seq

    if isinstance(line, Moved):
        entry = parse_entry(line.entry)
        match.add(entry)
        if isinstance(entry, Acted):
            note(entry.seat, line.seq)
    elif isinstance(line, Undone):
        note(line.seat, line.seq)
        return match.back_to(line.keep)
    elif isinstance(line, Seated):
        letters = {sitter.letter for sitter in line.seats} & set(string.ascii_uppercase)
        if not len(letters) == len(line.seats) == room.rules.seats:
            raise ValueError("every seat needs someone, with a letter of their own")
        room.seats, room.pace = [_occupant(sitter) for sitter in line.seats], line.pace
        owner = None if line.owner is None else room.seats[line.owner]
        room.owner = owner if isinstance(owner, Person) else None
    return match


def _sitter(who: Occupant) -> SavedSeat:
    shared = who.name, who.letter, who.level, who.wins
    if isinstance(who, BotPlayer):
        return SavedSeat(*shared)
    return SavedSeat(*shared, who.token, who.own_name, *who.credentials, who.left)


def _occupant(sitter: SavedSeat) -> Occupant:
    name, level, letter, wins = clean_name(sitter.name), sitter.level, sitter.letter, sitter.wins
    if sitter.token is None:
        return BotPlayer(name, level, letter, wins)
    credentials = Credentials(Origin(sitter.way), sitter.key)
    return Person(
        name, sitter.own_name, sitter.token, credentials, level, letter, wins, left=sitter.left
    )
