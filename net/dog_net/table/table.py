"""The table's interface. Every call returns what must be saved, and then sent."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

from dog_engine.actions import Action
from dog_engine.record import Record
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, Stage
from dog_net.protocol.messages import (
    OLDEST_PROTOCOL,
    PROTOCOL,
    Bye,
    Greeting,
    Hello,
    HostMessage,
    Refusal,
    RequestFrame,
)
from dog_net.protocol.release_version import VERSION
from dog_net.protocol.sanitize import clean_name, clean_table_name
from dog_net.table import admission, lobby, permissions, play, presence, saving
from dog_net.table.dispatch import dispatch
from dog_net.table.match import Match
from dog_net.table.people import BotPlayer, Credentials, Origin, Peer, Person
from dog_net.table.play import BotTurn
from dog_net.table.save_format import Opened, SaveRecord, Seated
from dog_net.table.state import RequestError, Setup, TableData
from dog_net.table.updates import UpdateTracker


class GameResult(NamedTuple):
    game: int
    names: tuple[str, ...]
    record: Record
    host_seat: int | None


class Outcome(NamedTuple):
    records: list[SaveRecord]
    outgoing: list[tuple[Peer, HostMessage]]  # A `Bye` also ends its connection.
    result: GameResult | None = None


class Table:
    def __init__(self, data: TableData) -> None:
        self._data = data
        self._updates = UpdateTracker(data)
        self._seated: Seated | None = None
        self._ended: Match | None = None

    @classmethod
    def new(cls, table_id: str, setup: Setup) -> Self:
        pace = min(setup.pace, limits.LONGEST_PACE)
        data = TableData(table_id, replace(setup, name=clean_table_name(setup.name), pace=pace))
        most = setup.rules.seats if setup.headless else setup.rules.seats - 1
        for _ in range(most if setup.solo else min(setup.bots, most)):
            lobby.add_bot(data)
        return cls(data)

    @classmethod
    def prepared(
        cls, table_id: str, setup: Setup, record: Record, names: Sequence[str], seat: int
    ) -> Self:
        """A game in progress, in which `seat` waits for the host and bots have the others."""
        data = TableData(table_id, setup)
        # The bots sit down first, so that they keep the names and letters that a lesson uses.
        for index, name in enumerate(map(clean_name, names)):
            if index != seat:
                data.put(index, BotPlayer(name, setup.level))
        own = clean_name(names[seat])
        data.put(seat, Person(own, own, "", Credentials(Origin.HOST), setup.level))
        data.games, data.match = 1, Match(record, fixed=len(record.entries))
        play.advance(data, data.match)
        return cls(data)

    @classmethod
    def restored(
        cls, records: Sequence[SaveRecord], now: float, headless: bool, pace: float | None = None
    ) -> Self:
        """Raises `BrokenSave`."""
        data = saving.restore(records, headless)
        data.now = now
        for person in data.players:
            person.since = now
        if pace is not None:
            data.pace = min(pace, limits.LONGEST_PACE)
        assert data.match
        play.advance(data, data.match)
        return cls(data)

    @property
    def id(self) -> str:
        return self._data.id

    @property
    def pace(self) -> float:
        return self._data.pace

    @property
    def stage(self) -> Stage:
        return self._data.stage

    def greeting(self, salt: str | None = None, challenge: str | None = None) -> Greeting:
        data = self._data
        versions = PROTOCOL, OLDEST_PROTOCOL, VERSION
        people = sum(not person.left for person in data.players)
        seats = data.rules.seats, people, len(admission.free_seats(data))
        return Greeting(*versions, data.id, data.setup.name, data.stage, *seats, salt, challenge)

    def knows(self, token: str) -> bool:
        return admission.knows(self._data, token)

    def misses(self, origin: Origin) -> bool:
        """Whether a player who came in that way is away from a running game."""
        away = (person for person in self._data.players if person.away)
        return self.stage is Stage.PLAYING and any(
            each.credentials.origin is origin for each in away
        )

    def has(self, peer: Peer) -> bool:
        return peer in self._data.connected or peer in self._data.knockers

    def bot_turn(self) -> BotTurn | None:
        return play.bot_turn(self._data)

    def bot_random(self, turn: BotTurn) -> Random:
        return play.bot_random(self._data, turn)

    def arrive(self, peer: Peer, hello: Hello, credentials: Credentials, now: float) -> Outcome:
        data = self._at(now)
        admission.arrive(data, peer, hello, credentials)
        if data.setup.solo and data.owner and not (data.games or data.setup.lobby):
            play.begin(data)
        return self._outcome()

    def ask(self, peer: Peer, ask: RequestFrame, now: float) -> Outcome:
        data = self._at(now)
        person = data.connected.get(peer)
        if person is None or ask.seq <= person.seq:
            return Outcome([], [])
        try:
            if ask.request is None:
                raise RequestError(Denial.MALFORMED)
            if ask.request.permission not in permissions.permissions_of(data, person):
                raise RequestError(permissions.denial_for(data, person, ask.request.permission))
            dispatch(data, person, ask.request, ask.seq)
        except RequestError as refusal:
            return Outcome([], [(peer, Refusal(ask.seq, refusal.reason.value))])
        person.seq = ask.seq
        return self._outcome()

    def bot_acts(self, turn: BotTurn, action: Action | None, now: float) -> Outcome:
        play.bot_acts(self._at(now), turn, action)
        return self._outcome()

    def drop(self, peer: Peer, now: float) -> Outcome:
        presence.drop(self._at(now), peer)
        return self._outcome()

    def tick(self, now: float) -> Outcome:
        """Applies whatever timeouts have expired."""
        data = self._at(now)
        deserted = data.players and all(person.left for person in data.players)
        if data.setup.headless and deserted and data.match and data.match is self._ended:
            lobby.reopen(data)
        return self._outcome()

    def close(self, cause: Cause) -> Outcome:
        data = self._data
        return Outcome([], [(peer, Bye(cause)) for peer in (*data.connected, *data.knockers)])

    def _at(self, now: float) -> TableData:
        self._data.now = now
        return self._data

    def _outcome(self) -> Outcome:
        data = self._data
        admission.reconcile(data)
        presence.reconcile(data)
        # Told first, so that the last guest sits down before the cards are dealt.
        outgoing = self._take_outgoing()
        if data.setup.headless and data.stage is Stage.LOBBY:
            # A full table whose owner has asked for the lobby stays there.
            if data.starts_when_full and None not in data.seats:
                play.begin(data)
                outgoing += self._take_outgoing()
            data.starts_when_full = None in data.seats
        return Outcome(self._take_records(), outgoing, self._take_result())

    def _take_outgoing(self) -> list[tuple[Peer, HostMessage]]:
        outgoing, self._data.outgoing = self._data.outgoing, []
        return self._updates.reports() + outgoing

    def _take_records(self) -> list[SaveRecord]:
        data = self._data
        records, data.records = data.records, []
        if data.stage is Stage.PLAYING:
            seated = saving.seated(data)
            if seated != self._seated or (records and isinstance(records[0], Opened)):
                records.append(seated)
                self._seated = seated
        return records

    def _take_result(self) -> GameResult | None:
        data, match = self._data, self._data.match
        if match is None or match is self._ended or data.stage is not Stage.OVER:
            return None
        self._ended = match
        host = next(filter(data.is_host, data.players), None)
        return GameResult(data.games, match.names, match.record, data.seat_of(host))
