"""A seeded game on a network that drops, delays and repeats, with a host that keeps crashing.

A referee follows the save alone. Whatever a guest is sent must be exactly its own view of the
game on disk: that shows both that no card leaks and that nothing is told before it is saved.
"""

import itertools
from collections import Counter, deque
from random import Random

from dog_engine.actions import Give
from dog_engine.bots import Level
from dog_engine.events import seen_by
from dog_engine.game import Phase, new_game
from dog_engine.notation import action_text, parse_entry, parse_opening
from dog_engine.record import apply_entry
from dog_engine.variant import HouseRule, Rules
from dog_engine.view import view_of
from dog_net.client.events import RequestRefused
from dog_net.client.protocol import ClientProtocol
from dog_net.protocol.codec import view_to_wire
from dog_net.protocol.codes import Denial, Stage
from dog_net.protocol.framing import frame, read_from_host
from dog_net.protocol.messages import PROTOCOL, Bye, Hello, History, Report, Reveal
from dog_net.protocol.requests import Act
from dog_net.table import Source, Table
from dog_net.table.people import digest
from dog_net.table.save_format import Moved, Opened, SavedSeat, Seated
from tests.net.memory_host import TABLE_ID, pup_move, unframe

MAX_STEPS = 200_000


class SimulatedClient:
    def __init__(self, seat):
        self.seat = seat
        self.hello = Hello(PROTOCOL, "Guest", digest(str(seat)), watch=seat is None)
        self.protocol = ClientProtocol()
        self.peer = None
        self.up, self.down = deque(), deque()

    @property
    def view(self):
        return self.protocol.latest.view if self.protocol.seated else None


class Simulation:
    def __init__(self, seed, endgame):
        """An endgame starts with three dogs of each seat in the barn, and has faults more often."""
        self.random = random = Random(seed)
        self.rate = 0.06 if endgame else 0.015
        house = [rule for rule in HouseRule if random.random() < 0.2]
        rules = Rules(6 if random.random() < 0.2 else 4, frozenset(house))
        people = random.sample(range(rules.seats), random.randint(1, 4))
        self.clients = [SimulatedClient(seat) for seat in people]
        if random.random() < 0.3:
            self.clients.append(SimulatedClient(None))
        self.peers = itertools.count(1)
        self.now = 0.0
        self.counts = Counter()
        self.acknowledged = []
        self.disk = self._first_lines(seed, rules, endgame)
        self.game = new_game(rules, 0, parse_opening(rules, self.disk[0].position))
        self.events = []
        self.saved = Counter()
        self._reboot()

    def _first_lines(self, seed, rules, endgame):
        seats = range(rules.seats)
        tokens = {client.seat: digest(client.hello.token) for client in self.clients}
        saved_seats = [
            SavedSeat("ABCDEF"[n], "ABCDEF"[n], Level.PUP, 0, tokens.get(n)) for n in seats
        ]
        late = "/".join(f"{(16 * seat - 15) % rules.fields},b2,b3,b4" for seat in seats)
        opened = Opened(
            *(TABLE_ID, "Test", 1, rules.seats, tuple(sorted(rules.house)), 0, Level.PUP),
            seed=str(seed),
            position=late if endgame else None,
        )
        return [opened, Seated(tuple(saved_seats), 0)]

    def run(self):
        faults = [self._cut, self._cut, self._repeat, self._repeat, self._restart_client]
        faults += [self._long_wait, self._crash]
        for _ in range(MAX_STEPS):
            if all(client.view and client.view.winners for client in self.clients):
                self._check_the_end()
                return self.counts
            self.now += 0.01
            client = self.random.choice(self.clients)
            if self.game.phase is not Phase.OVER and self.random.random() < self.rate:
                fault = self.random.choice(faults)
                self.counts[fault.__name__.strip("_")] += 1
                fault(client)
            else:
                self._go_on(client)
        raise AssertionError("the table has stalled")

    def _go_on(self, client):
        if client.peer is None:
            self._connect(client)
        elif client.down:
            for _ in range(self.random.randint(1, len(client.down))):
                self._receive(client, client.down.popleft())
        elif client.up:
            self._handle(self.table.ask(client.peer, client.up.popleft(), self.now))
        elif turn := self.table.bot_turn():
            self._handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))
        self._decide(client)

    def _decide(self, client):
        view = client.view
        if not view or not view.may_act:
            return
        if view.phase is Phase.GIVE and self.random.random() < 0.1:
            action = Give(self.random.choice(view.hand))  # Perhaps a change of mind, in flight.
        elif view.seat in view.waiting_for and not client.protocol.unanswered:
            action = pup_move(view)
        else:
            return
        client.up.append(client.protocol.ask(Act(1, view.decision, action_text(action))))

    def _connect(self, client):
        client.peer = next(self.peers)
        self._handle(self.table.arrive(client.peer, client.hello, Source(), self.now))

    def _receive(self, client, data):
        protocol = client.protocol
        message = read_from_host(unframe(data)[0])
        assert not isinstance(message, Bye), message
        seated, asked = protocol.seated, dict(protocol.unanswered)
        received = protocol.handle(message)
        if received and isinstance(received.event, RequestRefused):
            assert received.event.reason in (Denial.STALE, Denial.NOT_NOW, "gift-gone"), received
        elif isinstance(message, Report) and message.seq in asked:
            self.acknowledged.append((client.seat, message.seq, asked[message.seq].action))
        if protocol.seated and not seated:
            client.up.extend(protocol.unanswered_frames())

    def _handle(self, outcome):
        self._write(outcome.records)
        for peer, message in outcome.outgoing:
            for client in self.clients:
                if client.peer == peer:
                    self._check_message(client.seat, message)
                    client.down.append(frame(message))

    def _write(self, records):
        self.disk += records
        for line in records:
            if isinstance(line, Moved):
                entry = parse_entry(line.entry)
                self.game, events = apply_entry(self.game, entry)
                self.events += events
                self.counts["entries"] += 1
                if line.seq:
                    self.saved[entry.seat, line.seq, action_text(entry.action)] += 1

    def _check_message(self, seat, message):
        if isinstance(message, Report):
            assert message.view == view_to_wire(view_of(self.game, seat))
        if isinstance(message, Report | History):
            secret = [event for event in message.events if event["type"] in ("dealt", "exchanged")]
            assert all(event["seat"] == seat for event in secret)
        assert self.game.phase is Phase.OVER or not isinstance(message, Reveal)

    def _check_the_end(self):
        assert self.table.stage is Stage.OVER
        assert set(self.acknowledged) <= self.saved.keys(), "an acknowledged action is lost"
        numbers = [(seat, seq) for seat, seq, _ in self.saved.elements()]
        assert len(numbers) == len(set(numbers)), "an action was applied twice"
        entries = tuple(parse_entry(line.entry) for line in self.disk if isinstance(line, Moved))
        for client in self.clients:
            assert tuple(client.protocol.history) == seen_by(client.seat, self.events)
            assert client.protocol.latest.finished.record.entries == entries
        self.counts["acknowledged"] = len(self.acknowledged)

    def _lose(self, client):
        client.peer = None
        client.up.clear()
        client.down.clear()
        client.protocol.disconnected()

    def _cut(self, client):
        """Half of the time the host does not notice, and the old connection looks alive."""
        peer = client.peer
        self._lose(client)
        if peer and self.random.random() < 0.5:
            self._handle(self.table.drop(peer, self.now))

    def _repeat(self, client):
        if client.protocol.seated:
            client.up.extend(client.protocol.unanswered_frames())

    def _restart_client(self, client):
        self._cut(client)
        client.protocol = ClientProtocol()

    def _long_wait(self, client):
        """Long enough for a bot to stand in, and to move."""
        peer = client.peer
        self._lose(client)
        self._handle(self.table.drop(peer, self.now))
        self.now += 61
        self._handle(self.table.tick(self.now))
        if turn := self.table.bot_turn():
            self._handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))

    def _crash(self, client):
        """In the middle of a request if there is one: with none, some or all of it on disk."""
        if client.up:
            records = self.table.ask(client.peer, client.up.popleft(), self.now).records
            self._write(records[: self.random.randint(0, len(records))])
        self._reboot()

    def _reboot(self):
        for client in self.clients:
            self._lose(client)
        self.table = Table.restored(self.disk, self.now, headless=True)
        self._handle(self.table.tick(self.now))
