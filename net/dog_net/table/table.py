"""The one door into a table. Every call returns what must be saved, and then sent."""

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
from dog_net.storage.save_format import Opened, SaveRecord, Seated
from dog_net.table import admission, lobby, permissions, play, presence, saving
from dog_net.table.dispatch import carry_out
from dog_net.table.match import Match
from dog_net.table.people import BotPlayer, Credentials, Origin, Peer, Person
from dog_net.table.play import BotTurn
from dog_net.table.state import RequestError, Setup, TableData
from dog_net.table.updates import Reporter


class Ending(NamedTuple):
    game: int
    names: tuple[str, ...]
    record: Record
    host_seat: int | None


class Outcome(NamedTuple):
    lines: list[SaveRecord]
    letters: list[tuple[Peer, HostMessage]]  # A `Bye` also ends its connection.
    ending: Ending | None = None


class Table:
    def __init__(self, room: TableData) -> None:
        self._room = room
        self._reporter = Reporter(room)
        self._seated: Seated | None = None
        self._ended: Match | None = None

    @classmethod
    def new(cls, table_id: str, setup: Setup) -> Self:
        pace = min(setup.pace, limits.LONGEST_PACE)
        room = TableData(table_id, replace(setup, name=clean_table_name(setup.name), pace=pace))
        most = setup.rules.seats if setup.headless else setup.rules.seats - 1
        for _ in range(most if setup.solo else min(setup.bots, most)):
            lobby.add_bot(room)
        return cls(room)

    @classmethod
    def prepared(
        cls, table_id: str, setup: Setup, record: Record, names: Sequence[str], seat: int
    ) -> Self:
        """A game in progress, in which `seat` waits for the host and bots have the others."""
        room = TableData(table_id, setup)
        # The bots sit down first, so that they keep the names and letters that a lesson uses.
        for index, name in enumerate(map(clean_name, names)):
            if index != seat:
                room.put(index, BotPlayer(name, setup.level))
        own = clean_name(names[seat])
        room.put(seat, Person(own, own, "", Credentials(Origin.HOST), setup.level))
        room.games, room.match = 1, Match(record, given=len(record.entries))
        play.carry_on(room, room.match)
        return cls(room)

    @classmethod
    def restored(
        cls, lines: Sequence[SaveRecord], now: float, headless: bool, pace: float | None = None
    ) -> Self:
        """Raises `BrokenSave`."""
        room = saving.restore(lines, headless)
        room.now = now
        for person in room.players:
            person.since = now
        if pace is not None:
            room.pace = min(pace, limits.LONGEST_PACE)
        assert room.match
        play.carry_on(room, room.match)
        return cls(room)

    @property
    def id(self) -> str:
        return self._room.id

    @property
    def pace(self) -> float:
        return self._room.pace

    @property
    def stage(self) -> Stage:
        return self._room.stage

    def greeting(self, salt: str | None = None, challenge: str | None = None) -> Greeting:
        room = self._room
        versions = PROTOCOL, OLDEST_PROTOCOL, VERSION
        people = sum(not person.left for person in room.players)
        seats = room.rules.seats, people, len(admission.free_seats(room))
        return Greeting(*versions, room.id, room.setup.name, room.stage, *seats, salt, challenge)

    def knows(self, token: str) -> bool:
        return admission.knows(self._room, token)

    def misses(self, way: Origin) -> bool:
        """Whether a player who came in that way is away from a running game."""
        away = (person for person in self._room.players if person.away)
        return self.stage is Stage.PLAYING and any(each.credentials.way is way for each in away)

    def has(self, peer: Peer) -> bool:
        return peer in self._room.present or peer in self._room.knockers

    def bot_turn(self) -> BotTurn | None:
        return play.bot_turn(self._room)

    def bot_chance(self, turn: BotTurn) -> Random:
        return play.bot_chance(self._room, turn)

    def arrive(self, peer: Peer, hello: Hello, credentials: Credentials, now: float) -> Outcome:
        room = self._at(now)
        admission.arrive(room, peer, hello, credentials)
        if room.setup.solo and room.owner and not (room.games or room.setup.lobby):
            play.begin(room)
        return self._conclude()

    def ask(self, peer: Peer, ask: RequestFrame, now: float) -> Outcome:
        room = self._at(now)
        person = room.present.get(peer)
        if person is None or ask.seq <= person.seq:
            return Outcome([], [])
        try:
            if ask.request is None:
                raise RequestError(Denial.MALFORMED)
            if ask.request.power not in permissions.powers_of(room, person):
                raise RequestError(permissions.why_not(room, person, ask.request.power))
            carry_out(room, person, ask.request, ask.seq)
        except RequestError as refusal:
            return Outcome([], [(peer, Refusal(ask.seq, refusal.reason.value))])
        person.seq = ask.seq
        return self._conclude()

    def bot_acts(self, turn: BotTurn, action: Action | None, now: float) -> Outcome:
        play.bot_acts(self._at(now), turn, action)
        return self._conclude()

    def drop(self, peer: Peer, now: float) -> Outcome:
        presence.drop(self._at(now), peer)
        return self._conclude()

    def tick(self, now: float) -> Outcome:
        """Lets time pass."""
        room = self._at(now)
        deserted = room.players and all(person.left for person in room.players)
        if room.setup.headless and deserted and room.match and room.match is self._ended:
            lobby.reopen(room)
        return self._conclude()

    def close(self, cause: Cause) -> Outcome:
        room = self._room
        return Outcome([], [(peer, Bye(cause)) for peer in (*room.present, *room.knockers)])

    def _at(self, now: float) -> TableData:
        self._room.now = now
        return self._room

    def _conclude(self) -> Outcome:
        room = self._room
        admission.settle(room)
        presence.settle(room)
        # Told first, so that the last guest sits down before the cards are dealt.
        letters = self._letters()
        if room.setup.headless and room.stage is Stage.LOBBY:
            # A full table whose owner has asked for the lobby stays there.
            if room.starts_when_full and None not in room.seats:
                play.begin(room)
                letters += self._letters()
            room.starts_when_full = None in room.seats
        return Outcome(self._lines(), letters, self._ending())

    def _letters(self) -> list[tuple[Peer, HostMessage]]:
        letters, self._room.letters = self._room.letters, []
        return self._reporter.reports() + letters

    def _lines(self) -> list[SaveRecord]:
        room = self._room
        lines, room.lines = room.lines, []
        if room.stage is Stage.PLAYING:
            seated = saving.seated(room)
            if seated != self._seated or (lines and isinstance(lines[0], Opened)):
                lines.append(seated)
                self._seated = seated
        return lines

    def _ending(self) -> Ending | None:
        room, match = self._room, self._room.match
        if match is None or match is self._ended or room.stage is not Stage.OVER:
            return None
        self._ended = match
        host = next(filter(room.is_host, room.players), None)
        return Ending(room.games, match.names, match.record, room.seat_of(host))
