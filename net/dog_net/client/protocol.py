"""A client's side of the protocol, with no sockets: what it has asked, and what it has been told.

Nothing from the host reaches the user unchecked: a message becomes a checked event or `BadMessage`.
"""

import functools
import string
from collections.abc import Sequence
from datetime import UTC, datetime
from random import Random

import msgspec
from msgspec.structs import replace

from dog_engine.events import Event, Folded, Played
from dog_engine.illegal_move import Reason
from dog_engine.notation import parse_entry, parse_opening
from dog_engine.record import Acted, BrokenRecord, Entry, Player, Record
from dog_engine.variant import HouseRule, Rules, Teams
from dog_net.client.events import (
    MissedGame,
    OtherTable,
    Received,
    Relation,
    RequestRefused,
    Update,
)
from dog_net.protocol import limits
from dog_net.protocol.codec import check_seats, event_from_wire, view_from_wire
from dog_net.protocol.codes import Denial, NoticeKind, Permission, Reaction, SeatKind, Stage
from dog_net.protocol.framing import BadMessage
from dog_net.protocol.messages import (
    Chat,
    Greeting,
    History,
    Missed,
    Notice,
    Refusal,
    Report,
    RequestFrame,
    Reveal,
    SavePart,
    Succession,
    Venue,
    WireEvent,
    WireRecord,
)
from dog_net.protocol.requests import AnswerHandOn, Request
from dog_net.protocol.sanitize import clean, clean_name, clean_player, clean_table_name
from dog_net.protocol.table_state import Seat, TableState
from dog_net.storage.finished_games import FinishedGame, ends_in_a_win
from dog_net.table import succession
from dog_net.table.succession import Inheritance

_TableMessage = Report | History | Reveal | Missed | Succession | SavePart | Refusal | Chat | Notice
_REASONS = {reason.value: reason for reason in Reason}


class ClientProtocol:
    def __init__(self) -> None:
        self.latest: Update | None = None
        self.history: list[Event] = []
        self.made_by: list[Player | None] = []  # For each turn in `history`.
        self.unanswered: dict[int, Request] = {}
        self.seated = False  # Whether this connection has had its first report.
        self.succession = Succession()
        self.handed_save: list[WireRecord] = []  # Once the whole of it has arrived.
        self._save_parts: list[WireRecord] | None = None  # None unless I have accepted the table.
        self._next_succession: Succession | None = None
        self._seq = 0
        self._events: list[WireEvent] = []
        self._reveals: list[Reveal] = []

    @property
    def has_chunks(self) -> bool:
        """Whether chunks have arrived for a report that has yet to come."""
        return bool(self._events or self._reveals or self._save_parts)

    def ask(self, request: Request) -> RequestFrame:
        self._seq += 1
        if request == AnswerHandOn(True):
            self._save_parts = []
        self.unanswered[self._seq] = request
        return RequestFrame(self._seq, request)

    def unanswered_frames(self) -> list[RequestFrame]:
        return [RequestFrame(seq, request) for seq, request in self.unanswered.items()]

    def disconnected(self) -> None:
        self.seated, self._events, self._reveals, self._next_succession = False, [], [], None

    def compare(self, venue: Venue, greeting: Greeting) -> OtherTable:
        """What the table that greets like this is to mine."""
        assert self.latest
        table, made_from = self.latest.table, greeting.forerunner
        if greeting.id == self.succession.forerunner:
            return OtherTable(venue, Relation.ORIGINAL)
        if not (made_from and made_from.table == table.id):
            return OtherTable(venue, Relation.COUSIN)
        seen = len(self.made_by) if made_from.game == table.game else 0
        missing = max(0, seen - made_from.turns) if made_from.game >= table.game else None
        if not made_from.copied and missing == 0:  # Otherwise mine has been resumed since.
            return OtherTable(venue, Relation.HEIR)
        return OtherTable(venue, Relation.COPY, made_from.redealt, missing)

    def copy(
        self, seats_here: Sequence[int], name: str, chance: Random, *, host_has_left: bool
    ) -> Inheritance:
        """A save of what I have seen. Raises `BadMessage` if the host has not given me enough."""
        assert self.latest
        outline, finished = succession.read_outline(self.succession.records), self.latest.finished
        outline = outline._replace(seated=replace(outline.seated, name=name))
        game = finished.record if finished else succession.Seen(self.history, self.made_by)
        return succession.taken_over(outline, game, seats_here, chance, host_has_left=host_has_left)

    def handle(self, message: _TableMessage) -> Received | None:
        if isinstance(message, Report):
            return self._handle_report(message)
        if isinstance(message, Missed):
            return self._handle_missed(message)
        if isinstance(message, History):
            self._events += message.events
        elif isinstance(message, Reveal):
            self._reveals.append(message)
        elif isinstance(message, Succession):
            successors, relatives = (
                tuple(map(checked_venue, venues))
                for venues in (message.successors, message.relatives)
            )
            self._next_succession = replace(
                message,
                successors=successors,
                relatives=relatives,
                host=clean(message.host, limits.NAME_LENGTH),
            )
        elif not (self.seated and self.latest):
            raise BadMessage("a host begins with a report")
        elif isinstance(message, SavePart):
            if self._save_parts is None:
                raise BadMessage("I have not accepted the table")
            self._save_parts += message.records
            if message.last:
                self.handed_save, self._save_parts = self._save_parts, None
        elif isinstance(message, Refusal):
            if request := self.unanswered.pop(message.seq, None):
                reason = _REASONS.get(message.reason) or Denial(message.reason)
                return Received(RequestRefused(request, reason), (request,))
        else:
            return _handle_chat_or_notice(self.latest.table, message)
        return None

    def _handle_missed(self, missed: Missed) -> Received:
        reveals, self._reveals = self._reveals, []
        rules = _rules(len(reveals[0].players) if reveals else 0, missed.house, missed.teams)
        return Received(MissedGame(_finished_game(rules, reveals, missed.my_id)))

    def _handle_report(self, report: Report) -> Received:
        before = self.latest
        # Most moves leave the table as it was, and one equal to a checked one needs no check.
        table = before.table if before and before.table == report.table else _checked(report.table)
        rules = table.rules
        view = view_from_wire(rules, table.me, report.view) if report.view else None
        if table.stage is not (Stage.LOBBY if not view else _stage_of(view.winners)):
            raise BadMessage("the table and the game disagree")
        wire, self._events = [*self._events, *report.events], []
        read = [(event_from_wire(rules, each), each) for each in wire]
        events = tuple(event for event, _ in read if event)
        made_by = [_maker(each) for event, each in read if isinstance(event, Played | Folded)]
        same_game = bool(view and before and before.view and before.table.game == table.game)
        if same_game and before and before.table.rules != rules:
            raise BadMessage("the rules changed in mid-game")
        finished = None
        if table.stage is Stage.OVER:
            known = before.finished if before and same_game else None
            finished = known or _finished_game(rules, self._reveals, table.my_id)
        self._reveals = []
        missed = self._remember(events, made_by, same_game, report.catch_up)
        if self._next_succession or not self.seated:
            self.succession, self._next_succession = self._next_succession or Succession(), None
        done = [seq for seq in self.unanswered if seq <= report.seq]
        answered = tuple(self.unanswered.pop(seq) for seq in done)
        self._seq, self.seated = max(self._seq, report.seq), True
        self.latest = Update(
            table, view, events, report.catch_up, missed, finished, report.seconds_left
        )
        return Received(self.latest, answered)

    def _remember(
        self,
        events: tuple[Event, ...],
        made_by: list[Player | None],
        same_game: bool,
        catch_up: bool,
    ) -> int:
        """How many of a catch-up's events are new."""
        known = len(self.history) if same_game else 0
        if catch_up or not same_game:
            self.history, self.made_by = [], []
        self.history += events
        self.made_by += made_by
        if len(self.history) > limits.HISTORY_LENGTH:
            raise BadMessage("the game is too long")
        return max(0, len(events) - known) if catch_up else 0


def _finished_game(rules: Rules, reveals: Sequence[Reveal], my_id: int | None) -> FinishedGame:
    if not reveals or len(reveals[0].players) != rules.seats:
        raise BadMessage("a finished game comes with its record")
    first, clean_once = reveals[0], functools.cache(clean_player)
    entries: list[Entry] = []
    made_by: list[Player | None] = []
    try:
        for part in reveals:
            for text, maker in zip(part.entries, part.made_by, strict=True):
                entries.append(entry := parse_entry(text))
                made_by.append(clean_once(maker) if maker and isinstance(entry, Acted) else None)
        players, board = tuple(map(clean_once, first.players)), parse_opening(rules, first.position)
        record = Record(rules, first.leader, tuple(entries), board, tuple(made_by))
        won = ends_in_a_win(record)
    except (ValueError, BrokenRecord) as error:
        raise BadMessage("the record is not a game") from error
    if not won:
        raise BadMessage("the record has no end")
    return FinishedGame(record, players, datetime.now(UTC), my_id)


def _maker(turn: WireEvent) -> Player | None:
    try:
        return clean_player(msgspec.convert(turn["by"], Player)) if "by" in turn else None
    except (msgspec.ValidationError, ValueError) as error:
        raise BadMessage("a turn is taken by a player") from error


def _rules(seats: int, house: frozenset[HouseRule], teams: Teams) -> Rules:
    try:
        return Rules(seats, house, teams)
    except ValueError as error:
        raise BadMessage(str(error)) from error


def _stage_of(winners: tuple[int, ...]) -> Stage:
    return Stage.OVER if winners else Stage.PLAYING


def _handle_chat_or_notice(table: TableState, message: Chat | Notice) -> Received | None:
    check_seats(table.rules, [message.seat])
    name = clean(message.name, limits.NAME_LENGTH)
    if isinstance(message, Chat):
        reaction = None if message.reaction is Reaction.UNKNOWN else message.reaction
        return Received(Chat(name, clean(message.text, limits.CHAT_LENGTH), message.seat, reaction))
    if message.what is NoticeKind.UNKNOWN:
        return None
    return Received(
        Notice(message.what, name, message.seat, clean(message.other, limits.NAME_LENGTH))
    )


def checked_venue(venue: Venue) -> Venue:
    return replace(venue, name=clean(venue.name, limits.NAME_LENGTH))


def _checked(table: TableState) -> TableState:
    rules = _rules(len(table.seats), table.house, table.teams)
    check_seats(rules, [table.me, *table.stand_in_for, *(knock.seat for knock in table.knocks)])
    if table.undo_request:
        check_seats(rules, [table.undo_request.seat, *table.undo_request.waiting_for])
    taken = [seat for seat in table.seats if seat.kind is not SeatKind.EMPTY]
    if len({seat.letter for seat in taken}.intersection(string.ascii_uppercase)) < len(taken):
        raise BadMessage("every seat has a letter of its own")
    if table.stage is not Stage.LOBBY and len(taken) < len(table.seats):
        raise BadMessage("a game needs every seat")
    seats = [
        Seat(seat.kind)
        if seat.kind is SeatKind.EMPTY
        else replace(seat, name=clean_name(seat.name))
        for seat in table.seats
    ]
    return replace(
        table,
        name=clean_table_name(table.name),
        seats=tuple(seats),
        may=table.may - {Permission.UNKNOWN},
        spectators=tuple(map(clean_name, table.spectators)),
        queue=tuple(map(clean_name, table.queue)),
        watching_as=clean(table.watching_as, limits.NAME_LENGTH),
        knocks=tuple([replace(knock, name=clean_name(knock.name)) for knock in table.knocks]),
        advised=tuple([replace(each, name=clean_name(each.name)) for each in table.advised]),
    )
