"""Converts a table to the records of a save, and restores it from them."""

import string
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.notation import entry_text, opening_text, parse_entry, parse_opening
from dog_engine.record import Acted, Entry, Player, Record
from dog_engine.variant import Rules
from dog_net.protocol.sanitize import clean_name, clean_player, clean_table_name
from dog_net.table.live_game import LiveGame
from dog_net.table.people import BotPlayer, Credentials, Occupant, Origin, Person
from dog_net.table.save_format import Opened, SavedMove, SavedSeat, SaveRecord, Seated, Undone
from dog_net.table.state import Setup, TableData


class BrokenSave(Exception):
    """The records do not make a valid table. `index` counts them from 0."""

    def __init__(self, index: int, reason: Reason | None = None) -> None:
        super().__init__(index, reason)
        self.index = index
        self.reason = reason


def opened(data: TableData, record: Record | None) -> Opened:
    """The first record of a game's save, or without a game's `record` of a lobby's."""
    setup = data.setup
    return Opened(
        table=data.id,
        name=data.name,
        game=data.games,
        seats=data.rules.seats,
        house=tuple(sorted(data.rules.house)),
        leader=record.leader if record else None,
        level=setup.level,
        solo=setup.solo,
        seed=None if setup.seed is None else str(setup.seed),
        position=opening_text(record) if record else None,
        teams=data.rules.teams,
    )


def seated(data: TableData) -> Seated:
    """Without `seqs`, which change with every request and are no reason to write."""
    return Seated(
        seats=tuple(_saved_seat(occupant) if occupant else None for occupant in data.seats),
        pace=data.pace,
        owner=data.seat_of(data.owner),
        clock=data.clock,
        name=data.name,
        host_watches=data.owner in data.spectators if data.owner else data.host_watches,
        stays_in_lobby=data.stays_in_lobby,
        hints=data.hints,
        advised=tuple(data.advised.values()),
        first_to=data.first_to,
    )


def whole_game(data: TableData, record: Record) -> list[SaveRecord]:
    """A new save for a game that is under way."""
    moves = [
        SavedMove(entry_text(entry), by=record.maker(index))
        for index, entry in enumerate(record.entries)
    ]
    return [opened(data, record), seated(data), *moves]


def seqs(data: TableData) -> tuple[int, ...]:
    return tuple(occupant.seq if isinstance(occupant, Person) else 0 for occupant in data.seats)


def restore(records: Sequence[SaveRecord], headless: bool) -> TableData:
    """The table as it was, with every person away. Raises `BrokenSave`."""
    with _at_record(0):
        data = _open(records[0], headless)
    last_seqs: dict[str, int] = {}
    for index, record in enumerate(records):
        with _at_record(index):
            _apply(data, record, last_seqs)
    if data.live and data.empty_seats():
        raise BrokenSave(len(records) - 1)
    for person in data.players:
        person.seq = last_seqs.get(person.token, 0)
    if data.owner and not (headless or data.is_host(data.owner)):
        data.owner = None
    return data


@contextmanager
def _at_record(index: int) -> Iterator[None]:
    try:
        yield
    except IllegalMove as illegal:
        raise BrokenSave(index, illegal.reason) from illegal
    except (ValueError, IndexError) as error:
        raise BrokenSave(index) from error


def _open(first: SaveRecord, headless: bool) -> TableData:
    if not isinstance(first, Opened):
        raise ValueError("a save begins by opening a game or a lobby")
    rules = Rules(first.seats, frozenset(first.house), first.teams)
    seed = None if first.seed is None else int(first.seed)
    name = clean_table_name(first.name)
    setup = Setup(name, rules, level=first.level, seed=seed, solo=first.solo, headless=headless)
    data = TableData(first.table, setup)
    data.games = first.game
    if first.leader is not None:
        data.live = LiveGame(Record(rules, first.leader, (), parse_opening(rules, first.position)))
    return data


def _apply(data: TableData, record: SaveRecord, last_seqs: dict[str, int]) -> None:
    def note_seq(seat: int, seq: int) -> None:
        person = data.seats[seat]
        if seq and isinstance(person, Person):
            last_seqs[person.token] = seq

    if isinstance(record, Seated):
        _apply_seats(data, record)
        for seat, seq in enumerate(record.seqs):
            note_seq(seat, seq)
    elif isinstance(record, SavedMove | Undone):
        if data.live is None or data.live.result:
            raise IllegalMove(Reason.GAME_OVER)
        if isinstance(record, Undone):
            note_seq(record.seat, record.seq)
            data.live = data.live.back_to(record.keep)
            return
        entry = parse_entry(record.entry)
        data.live.add(entry, _maker(data, entry, record))
        if isinstance(entry, Acted):
            note_seq(entry.seat, record.seq)
        if data.live.game.winners and not data.empty_seats():
            data.finish_game(data.live)


def _maker(data: TableData, entry: Entry, move: SavedMove) -> Player | None:
    """An older save does not say, but it has who sat there at the time."""
    if not isinstance(entry, Acted):
        return None
    if move.by:
        return clean_player(move.by)
    occupant = data.seats[entry.seat] if entry.seat < len(data.seats) else None
    return data.player(occupant, by_bot=move.bot) if occupant else None


def _apply_seats(data: TableData, record: Seated) -> None:
    taken = list(filter(None, record.seats))
    letters = {saved.letter for saved in taken} & set(string.ascii_uppercase)
    if len(record.seats) != data.rules.seats or len(letters) != len(taken):
        raise ValueError("everyone needs a seat, and a letter of their own")
    before = data.everyone()
    data.seats = [_occupant(saved) if saved else None for saved in record.seats]
    _identify(data, before)
    data.pace, data.clock = record.pace, record.clock
    data.hints, data.first_to = record.hints, record.first_to
    data.advised = {each.id: replace(each, name=clean_name(each.name)) for each in record.advised}
    data.name = clean_table_name(record.name or data.name)
    data.host_watches, data.stays_in_lobby = record.host_watches, record.stays_in_lobby
    owner = None if record.owner is None else data.seats[record.owner]
    data.owner = owner if isinstance(owner, Person) else None


def _identify(data: TableData, before: list[Occupant]) -> None:
    """An older save has no ids. There, a token or a name that recurs is the same player."""

    def marks(occupant: Occupant) -> set[object]:
        if isinstance(occupant, BotPlayer):
            return {("bot", occupant.name)}
        found: set[object] = {("name", occupant.name), occupant.token}
        if occupant.credentials.origin.in_process:  # Two hands there were given one name.
            found.add(("at the host's", occupant.own_name.casefold()))
        return found

    # Those who were there before come first, so that no newcomer is given an id of theirs.
    for may_be_new in (False, True):
        for occupant in data.everyone():
            if not occupant.id:
                known = (each for each in (*before, *data.everyone()) if each.id)
                same = next((each.id for each in known if marks(each) & marks(occupant)), 0)
                occupant.id = same or (data.new_id() if may_be_new else 0)


def _saved_seat(occupant: Occupant) -> SavedSeat:
    saved = SavedSeat(occupant.name, occupant.letter, occupant.level, occupant.wins, occupant.id)
    if isinstance(occupant, BotPlayer):
        return saved
    return replace(
        saved,
        token=occupant.token,
        own_name=occupant.own_name,
        origin=occupant.credentials.origin,
        key=occupant.credentials.key,
        left=occupant.left,
        unattended=occupant.unattended,
        resting=occupant.resting,
        standing_up=occupant.standing_up,
        games_in_a_row=occupant.games_in_a_row,
        offer=occupant.offer,
    )


def _occupant(saved: SavedSeat) -> Occupant:
    name = clean_name(saved.name)
    if saved.token is None:
        return BotPlayer(name, saved.level, saved.letter, saved.wins, saved.id)
    return Person(
        name,
        saved.own_name,
        saved.token,
        Credentials(Origin(saved.origin), saved.key),
        saved.level,
        saved.letter,
        saved.wins,
        saved.id,
        left=saved.left,
        unattended=saved.unattended,
        stand_in=saved.resting,
        resting=saved.resting,
        standing_up=saved.standing_up,
        games_in_a_row=saved.games_in_a_row,
        offer=saved.offer,
    )
