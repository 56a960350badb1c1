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
from dog_net.protocol.messages import (
    Hello,
    History,
    HostMessage,
    Missed,
    Report,
    Reveal,
    Succession,
)
from dog_net.protocol.table_state import Seat, TableState, UndoRequest
from dog_net.table import admission, play, presence, succession, undo
from dog_net.table.live_game import EndedGame, LiveGame
from dog_net.table.people import BotPlayer, Occupant, Peer, Person, digest
from dog_net.table.permissions import permissions_of
from dog_net.table.state import TableData

T = TypeVar("T")


@dataclass(slots=True)
class _Sent:
    """What one connection has been sent so far."""

    report: Report
    live: LiveGame | None
    events: int


class UpdateTracker:
    def __init__(self, data: TableData) -> None:
        self._data = data
        self._sent: dict[Peer, _Sent] = {}
        self._prospects: tuple[Succession, succession.Outline | None] = Succession(), None

    def note_hello(self, peer: Peer, hello: Hello) -> None:
        """Sends a guest the game whose end they missed, unless the table is about to show it."""
        data, token = self._data, digest(hello.former or hello.token)
        result = next((each for each in data.results if each.game == hello.unfinished), None)
        if result is None or data.conduct.why_revoked(token):
            return
        watched = data.conduct.was_watching(token)
        if not (watched or token in result.ids):
            return  # It has names and hands in it, and is not for a stranger at the door.
        has_place = watched or any(person.token == token for person in data.players)
        if not (has_place and data.live and data.live.result is result):
            rules = result.record.rules
            missed = Missed(result.game, rules.house, rules.teams, result.ids.get(token))
            data.outgoing += [(peer, reveal) for reveal in _reveal(result)]
            data.outgoing.append((peer, missed))

    def reports(self) -> list[tuple[Peer, HostMessage]]:
        """Brings everyone up to date. Whoever would learn nothing is sent nothing."""
        data = self._data
        self._sent = {peer: sent for peer, sent in self._sent.items() if peer in data.connected}
        shared, seconds_left = _shared_state(data), play.seconds_left(data)
        before, self._prospects = self._prospects, succession.prospects(data)
        outgoing: list[tuple[Peer, HostMessage]] = []
        for peer, person in data.connected.items():
            successors = None
            if self._prospects != before or (self._prospects[1] and peer not in self._sent):
                successors = succession.for_person(data, person, *self._prospects)
            messages = self._update(peer, _report(data, person, shared), successors, seconds_left)
            outgoing += [(peer, message) for message in messages]
        return outgoing

    def _update(
        self, peer: Peer, report: Report, successors: Succession | None, seconds_left: float | None
    ) -> Iterator[HostMessage]:
        live, sent = self._data.live, self._sent.get(peer)
        seen = live.events_by_seat[report.table.me] if live else []
        self._sent[peer] = _Sent(report, live, len(seen))
        if sent and sent.live is live:
            events, catch_up = seen[sent.events :], False
            if not events and sent.report == report and not successors:
                return
            knows_the_end = sent.report.table.stage is Stage.OVER
        else:
            # The same game in another `LiveGame` has been wound back by an undo.
            events, knows_the_end = seen, False
            catch_up = not sent or bool(live and sent.report.table.game == report.table.game)
        if successors:
            yield successors
        if live and live.result and not knows_the_end:
            yield from _reveal(live.result)
        *earlier, latest = _chunks(events) or [()]
        yield from map(History, earlier)
        yield replace(report, events=latest, catch_up=catch_up, seconds_left=seconds_left)


def _shared_state(data: TableData) -> TableState:
    undo_request = None
    if data.undo_vote:
        undecided = tuple(map(data.seats.index, undo.undecided(data)))
        undo_request = UndoRequest(data.seats.index(data.undo_vote.asker), undecided)
    return TableState(
        id=data.id,
        name=data.name,
        stage=data.stage,
        game=data.games,
        seats=tuple(_seat(data, occupant) for occupant in data.seats),
        house=data.rules.house,
        pace=data.pace,
        may=frozenset(),
        spectators=tuple(person.name for person in data.spectators),
        teams=data.rules.teams,
        clock=data.clock,
        queue=tuple(person.name for person in data.queue),
        undo_request=undo_request,
        owner_idle=data.owner_idle,
        hints=data.hints,
        advised=tuple(data.advised.values()),
        first_to=data.first_to,
    )


def _report(data: TableData, person: Person, shared: TableState) -> Report:
    me = data.seat_of(person)
    table = replace(
        shared,
        may=permissions_of(data, person),
        me=me,
        my_id=person.id,
        is_owner=person is data.owner,
        knocks=admission.knocks_for(data, person),
        stand_in_for=presence.replaceable_by(data, person),
        watching_as=person.name if person in data.spectators else "",
    )
    view = view_to_wire(view_of(data.live.game, me)) if data.live else None
    return Report(table, person.seq, view)


def _seat(data: TableData, occupant: Occupant | None) -> Seat:
    if occupant is None:
        return Seat(SeatKind.EMPTY)
    name, letter, wins = occupant.name, occupant.letter, occupant.wins
    if isinstance(occupant, BotPlayer):
        return Seat(SeatKind.BOT, name, letter, occupant.level, wins=wins, id=occupant.id)
    return Seat(
        SeatKind.PERSON,
        name,
        letter,
        level=occupant.level if occupant.stand_in else None,
        owner=occupant is data.owner,
        away=occupant.away,
        stand_in=occupant.stand_in,
        awaited=occupant.awaited,
        wins=wins,
        standing_up=occupant.standing_up,
        id=occupant.id,
    )


def _reveal(result: EndedGame) -> Iterator[Reveal]:
    record = result.record
    for indexes in _chunks(range(len(record.entries))):
        yield Reveal(
            record.leader,
            result.players,
            tuple(entry_text(record.entries[index]) for index in indexes),
            tuple(map(record.maker, indexes)),
            opening_text(record),
        )


def _chunks(items: Sequence[T]) -> list[tuple[T, ...]]:
    size = limits.LIST_LENGTH
    return [tuple(items[start : start + size]) for start in range(0, len(items), size)]
