"""The table's interface. Every call returns what must be saved, and then sent."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

import msgspec

from dog_engine.actions import Action
from dog_engine.record import Record
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, Stage
from dog_net.protocol.messages import (
    PROTOCOL,
    Bye,
    Greeting,
    Hello,
    HostingOffer,
    HostMessage,
    Refusal,
    RequestFrame,
    Venue,
)
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.release_version import VERSION
from dog_net.protocol.sanitize import clean_name, clean_table_name
from dog_net.table import (
    admission,
    lobby,
    permissions,
    play,
    presence,
    saving,
    succession,
    undo,
)
from dog_net.table.live_game import EndedGame, LiveGame
from dog_net.table.people import BotPlayer, Credentials, Origin, Peer, Person, Source
from dog_net.table.play import BotTurn
from dog_net.table.save_format import Hosted, Opened, SaveRecord, Seated
from dog_net.table.state import RequestError, Setup, TableData
from dog_net.table.updates import UpdateTracker


class TableOutput(NamedTuple):
    records: list[SaveRecord]
    outgoing: list[tuple[Peer, HostMessage]]  # A `Bye` also ends its connection.
    result: EndedGame | None = None


class Table:
    def __init__(self, data: TableData) -> None:
        self._data = data
        self._updates = UpdateTracker(data)
        self._seated: Seated | None = None
        self._lobby_record: Opened | None = None
        self._decision: tuple[LiveGame, int] | None = None
        self._ended: LiveGame | None = None

    @classmethod
    def new(cls, table_id: str, setup: Setup, now: float = 0.0) -> Self:
        pace = min(setup.pace, limits.LONGEST_PACE)
        clock = (
            min(max(setup.clock, limits.SHORTEST_CLOCK), limits.LONGEST_CLOCK) if setup.clock else 0
        )
        name = clean_table_name(setup.name)
        data = TableData(table_id, replace(setup, name=name, pace=pace, clock=clock))
        # At a solo table, the others at the terminal choose among the bots' seats.
        people = 0 if setup.headless else 1 if setup.solo else setup.people
        most = setup.rules.seats - people
        for _ in range(most if setup.solo else min(setup.bots, most)):
            lobby.add_bot(data)
        data.now = data.waiting_since = now
        return cls(data)

    @classmethod
    def prepared(
        cls, table_id: str, setup: Setup, record: Record, names: Sequence[str], seat: int
    ) -> Self:
        """A game in progress, in which `seat` waits for the host and bots have the others."""
        data = TableData(table_id, setup)
        # The bots sit down first, so that they keep their names and letters.
        for index, name in enumerate(map(clean_name, names)):
            if index != seat:
                data.put(index, BotPlayer(name, setup.level))
        own = clean_name(names[seat])
        data.put(seat, Person(own, own, "", Credentials(Origin.HOST), setup.level))
        data.games, data.live = 1, LiveGame(record, fixed=len(record.entries))
        play.advance(data, data.live)
        return cls(data)

    @classmethod
    def restored(
        cls,
        records: Sequence[SaveRecord],
        now: float,
        headless: bool,
        pace: float | None = None,
        hints: bool = True,
        watch: bool = False,
    ) -> Self:
        """Raises `BrokenSave`. Hints that were off stay off, and a host who watched still does."""
        data = saving.restore(records, headless)
        if watch:
            admission.give_up_local_seats(data)
        data.start_waiting(now)
        data.hints &= hints
        if pace is not None:
            data.pace = min(pace, limits.LONGEST_PACE)
        if data.live:
            play.advance(data, data.live)
        return cls(data)

    @classmethod
    def carried_on(cls, records: Sequence[SaveRecord], now: float) -> Self:
        """By a guest who was handed it or has taken it over. Raises `BrokenSave`."""
        table = cls.restored(records, now, headless=False)
        presence.wait_for_hosted_guests(table._data)
        return table

    def listen(self, hosted: Hosted) -> None:
        """How guests get in, which decides how a guest could carry the table on."""
        self._data.hosted = hosted

    @property
    def password(self) -> PasswordHash | None:
        return self._data.hosted.password_hash if self._data.hosted else None

    @property
    def has_successors(self) -> bool:
        """Whether a guest who could carry the table on is connected."""
        return bool(succession.possible_heirs(self._data))

    @property
    def heir(self) -> tuple[Peer | None, Venue] | None:
        """The guest who has accepted the table. The caller must then let nothing more happen."""
        heir = self._data.handing_on.heir if self._data.handing_on else None
        return (
            (heir.peer, msgspec.structs.replace(heir.offer, name=heir.name))
            if heir and heir.offer
            else None
        )

    @property
    def id(self) -> str:
        return self._data.id

    @property
    def pace(self) -> float:
        """The seconds that a bot is to wait just now."""
        return 0.0 if self._data.hurried_by else self._data.pace

    @property
    def stage(self) -> Stage:
        return self._data.stage

    def greeting(self) -> Greeting:
        data, hosted = self._data, self._data.hosted or Hosted()
        people = sum(not person.left for person in data.players)
        seats = data.rules.seats, people, len(admission.free_seats(data))
        return Greeting(
            PROTOCOL,
            VERSION,
            data.id,
            data.name,
            data.stage,
            *seats,
            hosted.salt,
            hosted.forerunner,
        )

    def knows(self, token: str) -> bool:
        return admission.knows(self._data, token)

    def misses(self, origin: Origin) -> bool:
        """Whether a player who came in that way is away."""
        away = (person for person in self._data.players if person.away)
        return any(person.credentials.origin is origin for person in away)

    def awaits(self, origin: Origin) -> bool:
        """Whether no bot may stand in for such a player."""
        awaited = (person for person in self._data.players if person.awaited)
        return any(person.credentials.origin is origin for person in awaited)

    @property
    def host_watches(self) -> bool:
        return self._data.host_watches

    @property
    def companions(self) -> tuple[str, ...]:
        """The other people at the host's terminal, by the names that they gave."""
        return self._data.companions

    @property
    def owes_result(self) -> bool:
        """Whether the game is over, and someone who played it to the end is not there to see it."""
        players = (each for each in self._data.players if each.resting or not each.stand_in)
        cut_off = (each.away and not each.left for each in players)
        return self.stage is Stage.OVER and any(cut_off)

    def has(self, peer: Peer) -> bool:
        return peer in self._data.connected or peer in self._data.knockers

    def bot_turn(self) -> BotTurn | None:
        return play.bot_turn(self._data)

    def bot_random(self, turn: BotTurn) -> Random:
        return play.bot_random(self._data, turn)

    def arrive(self, peer: Peer, hello: Hello, source: Source, now: float) -> TableOutput:
        data = self._at(now)
        self._updates.note_hello(peer, hello)
        succession.renew_token(data, hello)
        admission.arrive(data, peer, hello, source)
        all_sit = len(data.players) >= min(data.setup.people, data.rules.seats)
        if data.setup.solo and all_sit and not (data.games or data.setup.lobby):
            play.begin(data)
        return self._outcome()

    def ask(self, peer: Peer, ask: RequestFrame, now: float) -> TableOutput:
        data = self._at(now)
        person = data.connected.get(peer)
        if person is None or ask.seq <= person.seq:
            return TableOutput([], [])
        person.last_request = now
        try:
            if ask.request is None:
                raise RequestError(Denial.MALFORMED)
            permissions.dispatch(data, person, ask.request, ask.seq)
        except RequestError as refusal:
            return TableOutput([], [(peer, Refusal(ask.seq, refusal.reason.value))])
        person.seq = ask.seq
        return self._outcome()

    def offer(self, peer: Peer, offer: HostingOffer, now: float) -> TableOutput:
        data = self._at(now)
        if person := data.connected.get(peer):
            succession.note_offer(data, person, offer)
        return self._outcome()

    def bot_acts(self, turn: BotTurn, action: Action | None, now: float) -> TableOutput:
        play.bot_acts(self._at(now), turn, action)
        return self._outcome()

    def drop(self, peer: Peer, now: float) -> TableOutput:
        presence.drop(self._at(now), peer)
        return self._outcome()

    def tick(self, now: float) -> TableOutput:
        """Applies whatever timeouts have expired."""
        data = self._at(now)
        deserted = data.players and all(person.left for person in data.players)
        if data.setup.headless and deserted and data.live and data.live is self._ended:
            lobby.reopen(data)
            data.stays_in_lobby = False
        return self._outcome()

    def close(self, cause: Cause, to: Venue | None = None) -> TableOutput:
        data = self._data
        return TableOutput(
            [], [(peer, Bye(cause, to)) for peer in (*data.connected, *data.knockers)]
        )

    def _at(self, now: float) -> TableData:
        """Moves the time on. Since the last call, the table was as it is now."""
        data = self._data
        paused, clock_runs = presence.is_paused(data), play.seconds_left(data) is not None
        if not clock_runs:  # A pause is no restart.
            data.clock_started += now - data.now
        data.now = now
        if paused and presence.is_paused(data):
            data.last_paused = now
        return data

    def _outcome(self) -> TableOutput:
        data = self._data
        self._reconcile()
        # Told first, so that the last guest sits down before the cards are dealt.
        outgoing = self._take_outgoing()
        if self._starts_by_itself():
            play.begin(data)
            self._reconcile()
            outgoing += self._take_outgoing()
        return TableOutput(self._take_records(), outgoing, self._take_result())

    def _reconcile(self) -> None:
        data = self._data
        presence.reconcile(data)
        lobby.reconcile(data)
        admission.reconcile(data)
        undo.reconcile(data)
        succession.reconcile(data)
        play.reconcile(data)
        decision = (data.live, data.live.game.decision) if data.live else None
        if decision != self._decision:
            self._decision = decision
            data.waiting_since = data.clock_started = data.now
        presence.reconcile_owner(data)

    def _starts_by_itself(self) -> bool:
        data = self._data
        if not data.setup.headless or data.stage is not Stage.LOBBY or data.empty_seats():
            return False
        only_programs = all(person.unattended for person in data.players)
        return only_programs or not data.stays_in_lobby

    def _take_outgoing(self) -> list[tuple[Peer, HostMessage]]:
        outgoing, self._data.outgoing = self._data.outgoing, []
        return self._updates.reports() + outgoing

    def _take_records(self) -> list[SaveRecord]:
        data = self._data
        records, data.records = data.records, []
        if data.setup.solo and not data.games:
            return []  # There is nothing to lose yet.
        lobby_record = None if data.live else saving.opened(data, None)
        if lobby_record and lobby_record != self._lobby_record:
            records = [lobby_record]
        self._lobby_record = lobby_record
        seated = saving.seated(data)
        if seated != self._seated or (records and isinstance(records[0], Opened)):
            records.append(msgspec.structs.replace(seated, seqs=saving.seqs(data)))
            self._seated = seated
        return records

    def _take_result(self) -> EndedGame | None:
        live = self._data.live
        if live is None or live is self._ended or live.result is None:
            return None
        self._ended = live
        return live.result
