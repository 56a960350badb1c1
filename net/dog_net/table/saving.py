"""Converts a table to the records of a save, and restores it from them."""

import string
from collections.abc import Sequence

from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.notation import opening_text, parse_entry, parse_opening
from dog_engine.record import Acted, Record
from dog_engine.variant import Rules
from dog_net.protocol.sanitize import clean_name, clean_table_name
from dog_net.table.match import Match
from dog_net.table.people import BotPlayer, Credentials, Occupant, Origin, Person
from dog_net.table.save_format import Moved, Opened, SavedSeat, SaveRecord, Seated, Undone
from dog_net.table.state import Setup, TableData


class BrokenSave(Exception):
    """The records do not make a valid table. `index` counts them from 0."""

    def __init__(self, index: int, reason: Reason | None = None) -> None:
        super().__init__(index, reason)
        self.index = index
        self.reason = reason


def opened(data: TableData, record: Record) -> Opened:
    setup = data.setup
    return Opened(
        table=data.id,
        name=setup.name,
        game=data.games,
        seats=record.rules.seats,
        house=tuple(sorted(record.rules.house)),
        leader=record.leader,
        level=setup.level,
        solo=setup.solo,
        seed=None if setup.seed is None else str(setup.seed),
        position=opening_text(record),
    )


def seated(data: TableData) -> Seated:
    seats = tuple([_saved_seat(occupant) for occupant in data.seats if occupant])
    return Seated(seats, data.pace, data.seat_of(data.owner))


def restore(records: Sequence[SaveRecord], headless: bool) -> TableData:
    """The table as it was, with every person away. Raises `BrokenSave`."""
    index = 0
    try:
        data, match = _open(records[0], headless)
        seqs: dict[str, int] = {}
        for index, record in enumerate(records):  # noqa: B007 (the handlers name the line)
            match = _apply_record(data, match, record, seqs)
    except IllegalMove as illegal:
        raise BrokenSave(index, illegal.reason) from illegal
    except (ValueError, IndexError) as error:
        raise BrokenSave(index) from error
    if None in data.seats:
        raise BrokenSave(index)
    data.match = match
    for person in data.players:
        person.seq = seqs.get(person.token, 0)
    if data.owner and not (headless or data.is_host(data.owner)):
        data.owner = None
    return data


def _open(record: SaveRecord, headless: bool) -> tuple[TableData, Match]:
    if not isinstance(record, Opened):
        raise ValueError("a save begins by opening a game")
    rules = Rules(record.seats, frozenset(record.house))
    seed = None if record.seed is None else int(record.seed)
    name = clean_table_name(record.name)
    setup = Setup(name, rules, level=record.level, seed=seed, solo=record.solo, headless=headless)
    data = TableData(record.table, setup)
    data.games = record.game
    return data, Match(Record(rules, record.leader, (), parse_opening(rules, record.position)))


def _apply_record(data: TableData, match: Match, record: SaveRecord, seqs: dict[str, int]) -> Match:
    def note(seat: int, seq: int) -> None:
        person = data.seats[seat]
        if seq and isinstance(person, Person):
            seqs[person.token] = seq

    if isinstance(record, Moved):
        entry = parse_entry(record.entry)
        match.add(entry)
        if isinstance(entry, Acted):
            note(entry.seat, record.seq)
    elif isinstance(record, Undone):
        note(record.seat, record.seq)
        return match.back_to(record.keep)
    elif isinstance(record, Seated):
        letters = {saved.letter for saved in record.seats} & set(string.ascii_uppercase)
        if not len(letters) == len(record.seats) == data.rules.seats:
            raise ValueError("every seat needs someone, with a letter of their own")
        data.seats, data.pace = [_occupant(saved) for saved in record.seats], record.pace
        owner = None if record.owner is None else data.seats[record.owner]
        data.owner = owner if isinstance(owner, Person) else None
    return match


def _saved_seat(who: Occupant) -> SavedSeat:
    shared = who.name, who.letter, who.level, who.wins
    if isinstance(who, BotPlayer):
        return SavedSeat(*shared)
    return SavedSeat(*shared, who.token, who.own_name, *who.credentials, who.left)


def _occupant(saved: SavedSeat) -> Occupant:
    name, level, letter, wins = clean_name(saved.name), saved.level, saved.letter, saved.wins
    if saved.token is None:
        return BotPlayer(name, level, letter, wins)
    credentials = Credentials(Origin(saved.origin), saved.key)
    return Person(
        name, saved.own_name, saved.token, credentials, level, letter, wins, left=saved.left
    )
