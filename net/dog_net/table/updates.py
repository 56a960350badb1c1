"""What each connection is told. Cards leave the table only here, and only as a seat's own view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from dog_engine.notation import entry_text, opening_text
from dog_engine.view import view_of
from dog_net.protocol import limits
from dog_net.protocol.codec import view_to_wire
from dog_net.protocol.codes import SeatKind, Stage
from dog_net.protocol.messages import History, HostMessage, Report, Reveal
from dog_net.protocol.table_state import Knock, Seat, TableState
from dog_net.table.match import Match
from dog_net.table.people import BotPlayer, Occupant, Peer, Person
from dog_net.table.permissions import powers_of
from dog_net.table.state import TableData

T = TypeVar("T")


@dataclass(slots=True)
class _Told:
    """How far one connection has been brought."""

    report: Report
    match: Match | None
    events: int


class Reporter:
    def __init__(self, room: TableData) -> None:
        self._room = room
        self._told: dict[Peer, _Told] = {}

    def reports(self) -> list[tuple[Peer, HostMessage]]:
        """Brings everyone up to date. Whoever would learn nothing is sent nothing."""
        room = self._room
        self._told = {peer: told for peer, told in self._told.items() if peer in room.present}
        seats = tuple([_seat(room, occupant) for occupant in room.seats])
        spectators = tuple([person.name for person in room.spectators])
        return [
            (peer, message)
            for peer, person in room.present.items()
            for message in self._update(peer, _snapshot(room, person, seats, spectators))
        ]

    def _update(self, peer: Peer, report: Report) -> Iterator[HostMessage]:
        match, told = self._room.match, self._told.get(peer)
        story = match.stories[report.table.me] if match else []
        self._told[peer] = _Told(report, match, len(story))
        if told and told.match is match:
            events, catch_up = story[told.events :], False
            if not events and told.report == report:
                return
            knows_the_end = told.report.table.stage is Stage.OVER
        else:
            # The same game in another match has been wound back by an undo.
            events, knows_the_end = story, False
            catch_up = not told or bool(match and told.report.table.game == report.table.game)
        if match and report.table.stage is Stage.OVER and not knows_the_end:
            yield from _reveal(match)
        *earlier, latest = _pieces(events) or [()]
        yield from map(History, earlier)
        yield replace(report, events=latest, catch_up=catch_up)


def _snapshot(
    room: TableData, person: Person, seats: tuple[Seat, ...], spectators: tuple[str, ...]
) -> Report:
    me = room.seat_of(person)
    knocks = [
        Knock(knocker.peer, knocker.person.name, knocker.seat)
        for knocker in room.knockers.values()
        if person is room.owner and knocker.seat is not None
    ]
    table = TableState(
        room.id,
        room.setup.name,
        room.stage,
        room.games,
        seats,
        room.rules.house,
        room.pace,
        powers_of(room, person),
        me,
        spectators,
        tuple(knocks),
    )
    view = view_to_wire(view_of(room.match.game, me)) if room.match else None
    return Report(table, person.seq, view)


def _seat(room: TableData, occupant: Occupant | None) -> Seat:
    if occupant is None:
        return Seat(SeatKind.EMPTY)
    name, letter, wins = occupant.name, occupant.letter, occupant.wins
    if isinstance(occupant, BotPlayer):
        return Seat(SeatKind.BOT, name, letter, occupant.level, wins=wins)
    return Seat(
        SeatKind.PERSON,
        name,
        letter,
        occupant.level if occupant.stand_in else None,
        occupant is room.owner,
        occupant.away,
        occupant.stand_in,
        occupant.awaited,
        wins,
    )


def _reveal(match: Match) -> Iterator[Reveal]:
    record = match.record
    for entries in _pieces([entry_text(entry) for entry in record.entries]):
        yield Reveal(record.leader, match.names, entries, opening_text(record))


def _pieces(items: Sequence[T]) -> list[tuple[T, ...]]:
    size = limits.LIST_LENGTH
    return [tuple(items[start : start + size]) for start in range(0, len(items), size)]
