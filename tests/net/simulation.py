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
from dog_net.storage.save_format import Moved, Opened, SavedSeat, Seated
from dog_net.table import Credentials, Table
from dog_net.table.people import digest
from tests.net.memory_table import TABLE_ID, pup_move, unframe

MOST_STEPS = 200_000


class Remote:
    def __init__(self, seat):
        self.seat = seat
        self.hello = Hello(PROTOCOL, "Guest", digest(str(seat)), watch=seat is None)
        self.guest = ClientProtocol()
        self.peer = None
        self.up, self.down = deque(), deque()

    @property
    def view(self):
        return self.guest.latest.view if self.guest.seated else None


class Simulation:
    def __init__(self, seed, endgame):
        """An endgame starts with three dogs of each seat in the barn, and has faults more often."""
        self.chance = chance = Random(seed)
        self.rate = 0.06 if endgame else 0.015
        house = [rule for rule in HouseRule if chance.random() < 0.2]
        rules = Rules(6 if chance.random() < 0.2 else 4, frozenset(house))
        people = chance.sample(range(rules.seats), chance.randint(1, 4))
        self.remotes = [Remote(seat) for seat in people + [None] * (chance.random() < 0.3)]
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
        tokens = {remote.seat: digest(remote.hello.token) for remote in self.remotes}
        sitters = [SavedSeat("ABCDEF"[n], "ABCDEF"[n], Level.PUP, 0, tokens.get(n)) for n in seats]
        late = "/".join(f"{(16 * seat - 15) % rules.fields},b2,b3,b4" for seat in seats)
        opened = Opened(
            *(TABLE_ID, "Test", 1, rules.seats, tuple(sorted(rules.house)), 0, Level.PUP),
            seed=str(seed),
            position=late if endgame else None,
        )
        return [opened, Seated(tuple(sitters), 0)]

    def run(self):
        faults = [self._cut, self._cut, self._repeat, self._repeat, self._restart_client]
        faults += [self._long_wait, self._crash]
        for _ in range(MOST_STEPS):
            if all(remote.view and remote.view.winners for remote in self.remotes):
                self._check_the_end()
                return self.counts
            self.now += 0.01
            remote = self.chance.choice(self.remotes)
            if self.game.phase is not Phase.OVER and self.chance.random() < self.rate:
                fault = self.chance.choice(faults)
                self.counts[fault.__name__.strip("_")] += 1
                fault(remote)
            else:
                self._go_on(remote)
        raise AssertionError("the table has stalled")

    def _go_on(self, remote):
        if remote.peer is None:
            self._connect(remote)
        elif remote.down:
            for _ in range(self.chance.randint(1, len(remote.down))):
                self._hear(remote, remote.down.popleft())
        elif remote.up:
            self._handle(self.table.ask(remote.peer, remote.up.popleft(), self.now))
        elif turn := self.table.bot_turn():
            self._handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))
        self._decide(remote)

    def _decide(self, remote):
        view = remote.view
        if not view or not view.may_act:
            return
        if view.phase is Phase.GIVE and self.chance.random() < 0.1:
            action = Give(self.chance.choice(view.hand))  # Perhaps a change of mind, in flight.
        elif view.seat in view.waiting_for and not remote.guest.unanswered:
            action = pup_move(view)
        else:
            return
        remote.up.append(remote.guest.ask(Act(1, view.decision, action_text(action))))

    def _connect(self, remote):
        remote.peer = next(self.peers)
        self._handle(self.table.arrive(remote.peer, remote.hello, Credentials(), self.now))

    def _hear(self, remote, data):
        guest = remote.guest
        message = read_from_host(unframe(data)[0])
        assert not isinstance(message, Bye), message
        seated, asked = guest.seated, dict(guest.unanswered)
        heard = guest.hear(message)
        if heard and isinstance(heard.news, RequestRefused):
            assert heard.news.reason in (Denial.STALE, Denial.NOT_NOW, "gift-gone"), heard
        elif isinstance(message, Report) and message.seq in asked:
            self.acknowledged.append((remote.seat, message.seq, asked[message.seq].action))
        if guest.seated and not seated:
            remote.up.extend(guest.asks_again())

    def _handle(self, outcome):
        self._write(outcome.lines)
        for peer, message in outcome.letters:
            for remote in self.remotes:
                if remote.peer == peer:
                    self._check_letter(remote.seat, message)
                    remote.down.append(frame(message))

    def _write(self, lines):
        self.disk += lines
        for line in lines:
            if isinstance(line, Moved):
                entry = parse_entry(line.entry)
                self.game, events = apply_entry(self.game, entry)
                self.events += events
                self.counts["entries"] += 1
                if line.seq:
                    self.saved[entry.seat, line.seq, action_text(entry.action)] += 1

    def _check_letter(self, seat, message):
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
        for remote in self.remotes:
            assert tuple(remote.guest.history) == seen_by(remote.seat, self.events)
            assert remote.guest.latest.finished.record.entries == entries
        self.counts["acknowledged"] = len(self.acknowledged)

    def _lose(self, remote):
        remote.peer = None
        remote.up.clear()
        remote.down.clear()
        remote.guest.cut_off()

    def _cut(self, remote):
        """Half of the time the host does not notice, and the old connection looks alive."""
        peer = remote.peer
        self._lose(remote)
        if peer and self.chance.random() < 0.5:
            self._handle(self.table.drop(peer, self.now))

    def _repeat(self, remote):
        if remote.guest.seated:
            remote.up.extend(remote.guest.asks_again())

    def _restart_client(self, remote):
        self._cut(remote)
        remote.guest = ClientProtocol()

    def _long_wait(self, remote):
        """Long enough for a bot to stand in, and to move."""
        peer = remote.peer
        self._lose(remote)
        self._handle(self.table.drop(peer, self.now))
        self.now += 61
        self._handle(self.table.tick(self.now))
        if turn := self.table.bot_turn():
            self._handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))

    def _crash(self, remote):
        """In the middle of a request if there is one: with none, some or all of it on disk."""
        if remote.up:
            lines = self.table.ask(remote.peer, remote.up.popleft(), self.now).lines
            self._write(lines[: self.chance.randint(0, len(lines))])
        self._reboot()

    def _reboot(self):
        for remote in self.remotes:
            self._lose(remote)
        self.table = Table.restored(self.disk, self.now, headless=True)
        self._handle(self.table.tick(self.now))
