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
from dog_net.table.permissions import permissions_of
from dog_net.table.state import TableData

T = TypeVar("T")


@dataclass(slots=True)
class _Sent:
    """What one connection has been sent so far."""

    report: Report
    match: Match | None
    events: int


class UpdateTracker:
    def __init__(self, data: TableData) -> None:
        self._data = data
        self._sent: dict[Peer, _Sent] = {}

    def reports(self) -> list[tuple[Peer, HostMessage]]:
        """Brings everyone up to date. Whoever would learn nothing is sent nothing."""
        data = self._data
        self._sent = {peer: sent for peer, sent in self._sent.items() if peer in data.connected}
        seats = tuple([_seat(data, occupant) for occupant in data.seats])
        spectators = tuple([person.name for person in data.spectators])
        return [
            (peer, message)
            for peer, person in data.connected.items()
            for message in self._update(peer, _snapshot(data, person, seats, spectators))
        ]

    def _update(self, peer: Peer, report: Report) -> Iterator[HostMessage]:
        match, sent = self._data.match, self._sent.get(peer)
        seen = match.events_by_seat[report.table.me] if match else []
        self._sent[peer] = _Sent(report, match, len(seen))
        if sent and sent.match is match:
            events, catch_up = seen[sent.events :], False
            if not events and sent.report == report:
                return
            knows_the_end = sent.report.table.stage is Stage.OVER
        else:
            # The same game in another match has been wound back by an undo.
            events, knows_the_end = seen, False
            catch_up = not sent or bool(match and sent.report.table.game == report.table.game)
        if match and report.table.stage is Stage.OVER and not knows_the_end:
            yield from _reveal(match)
        *earlier, latest = _chunks(events) or [()]
        yield from map(History, earlier)
        yield replace(report, events=latest, catch_up=catch_up)


def _snapshot(
    data: TableData, person: Person, seats: tuple[Seat, ...], spectators: tuple[str, ...]
) -> Report:
    me = data.seat_of(person)
    knocks = [
        Knock(knocker.peer, knocker.person.name, knocker.seat)
        for knocker in data.knockers.values()
        if person is data.owner and knocker.seat is not None
    ]
    table = TableState(
        data.id,
        data.setup.name,
        data.stage,
        data.games,
        seats,
        data.rules.house,
        data.pace,
        permissions_of(data, person),
        me,
        spectators,
        tuple(knocks),
    )
    view = view_to_wire(view_of(data.match.game, me)) if data.match else None
    return Report(table, person.seq, view)


def _seat(data: TableData, occupant: Occupant | None) -> Seat:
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
        occupant is data.owner,
        occupant.away,
        occupant.stand_in,
        occupant.awaited,
        wins,
    )


def _reveal(match: Match) -> Iterator[Reveal]:
    record = match.record
    for entries in _chunks([entry_text(entry) for entry in record.entries]):
        yield Reveal(record.leader, match.names, entries, opening_text(record))


def _chunks(items: Sequence[T]) -> list[tuple[T, ...]]:
    size = limits.LIST_LENGTH
    return [tuple(items[start : start + size]) for start in range(0, len(items), size)]
