"""A seeded game on a network that drops, delays and repeats, with hosts that crash or go for good.

A referee follows the save alone. Whatever a guest is sent must be exactly its own view of the
game on disk: that shows both that no card leaks and that nothing is told before it is saved.

At a takeover, every card that a surviving player has seen laid down must stay in the game. It is
excused only if that player restarts or is stood in for before reaching the new host. The counts
say how often that happened, and how many cards no survivor had seen.
"""

import itertools
from collections import Counter, deque
from random import Random

from msgspec.structs import replace

from dog_engine.actions import Give
from dog_engine.bots import Level
from dog_engine.events import seen_by
from dog_engine.game import Phase, new_game
from dog_engine.notation import action_text, parse_entry, parse_opening
from dog_engine.record import Acted, apply_entry
from dog_engine.variant import HouseRule, Rules
from dog_engine.view import view_of
from dog_net.client.events import RequestRefused
from dog_net.client.identity import Identity
from dog_net.client.protocol import ClientProtocol
from dog_net.client.seat_tokens import SeatToken, StoredToken
from dog_net.protocol.codec import view_to_wire
from dog_net.protocol.codes import Denial, Stage
from dog_net.protocol.connect import JoinError
from dog_net.protocol.framing import frame, read_from_guest, read_from_host
from dog_net.protocol.limits import GUEST_FRAME
from dog_net.protocol.messages import (
    Bye,
    History,
    HostingOffer,
    Report,
    RequestFrame,
    Reveal,
    Succession,
    Waiting,
)
from dog_net.protocol.requests import Act, Admit
from dog_net.protocol.tokens import KnownHost, derived_token, digest
from dog_net.protocol.turn_comparison import includes, turns_in
from dog_net.table import Credentials, Origin, Source, Table
from dog_net.table.save_format import Hosted, Opened, SavedMove, SavedSeat, Seated
from tests.net.memory_host import EVERY_TABLE, TABLE_ID, endgame_position, pup_move, unframe

MAX_STEPS = 200_000
NAMES = "ABCDEF"


class SimulatedClient:
    def __init__(self, seat):
        self.seat = seat
        self.name = "Fan" if seat is None else NAMES[seat]
        self.new_identity(digest(str(seat)))
        self.key = digest(f"key of {seat}")
        self.protocol = ClientProtocol()
        self.peer = self.token = self.host_key = None
        self.up, self.down = deque(), deque()
        self.numbering = 0  # Rises whenever the numbers of its requests may begin anew.

    def new_identity(self, token, hosts=()):
        stored = StoredToken(token, self.name, hosts=hosts)
        self.identity = Identity(self.name, SeatToken(stored, None), watch=self.seat is None)

    @property
    def view(self):
        return self.protocol.latest.view if self.protocol.seated else None


class Simulation:
    def __init__(self, seed, endgame):
        """An endgame starts with three dogs of each seat in the barn, and has faults more often."""
        self.seed = seed
        self.random = random = Random(seed)
        self.rate = 0.06 if endgame else 0.015
        house = frozenset(rule for rule in HouseRule if random.random() < 0.2)
        kind = random.choice([*EVERY_TABLE, Rules(), Rules()])
        rules = Rules(kind.seats, house, kind.teams)
        people = random.sample(range(rules.seats), random.randint(1, min(4, rules.seats)))
        self.clients = [SimulatedClient(seat) for seat in people]
        if random.random() < 0.3:
            self.clients.append(SimulatedClient(None))
        self.peers = itertools.count(1)
        self.now = 0.0
        self.counts = Counter()
        self.acknowledged, self.saved = [], Counter()
        self.key, self.lineage = digest("first host"), ()
        self.hosting = None  # The client who has taken over.
        self.must_keep = {}  # What each survivor had seen when the last host went.
        self.excused = set()
        self._write(self._first_records(seed, rules, endgame))
        self._reboot()

    def _first_records(self, seed, rules, endgame):
        seats = range(rules.seats)
        tokens = {client.seat: digest(client.identity.token.secret) for client in self.clients}
        saved = [
            SavedSeat(NAMES[n], NAMES[n], Level.PUP, 0, tokens.get(n), NAMES[n]) for n in seats
        ]
        opened = Opened(
            *(TABLE_ID, "Test", 1, rules.seats, tuple(sorted(rules.house)), 0, Level.PUP),
            seed=str(seed),
            position=endgame_position(rules) if endgame else None,
            teams=rules.teams,
        )
        return [opened, Seated(tuple(saved), 0)]

    def run(self):
        faults = [self._cut, self._cut, self._repeat, self._repeat, self._restart_client]
        faults += [self._long_wait, self._crash, self._takeover]
        for _ in range(MAX_STEPS):
            if all(client.view and client.view.winners for client in self.clients):
                self._check_the_end()
                return self.counts
            self.now += 0.01
            client = self.random.choice(self.clients)
            if self.game.phase is not Phase.OVER and self.random.random() < self.rate:
                self.random.choice(faults)(client)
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
            self._handle(self._deliver(client))
        elif turn := self.table.bot_turn():
            self._handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))
        self._decide(client)

    def _deliver(self, client):
        message = read_from_guest(unframe(frame(client.up.popleft()), GUEST_FRAME)[0])
        take = self.table.ask if isinstance(message, RequestFrame) else self.table.note
        return take(client.peer, message, self.now)

    def _decide(self, client):
        view, protocol = client.view, client.protocol
        if view and client is self.hosting and not protocol.unanswered:
            for knock in protocol.latest.table.knocks:
                client.up.append(protocol.ask(Admit(knock.id, NAMES.index(knock.name))))
        if not view or not view.may_act:
            return
        if view.phase is Phase.GIVE and self.random.random() < 0.1:
            action = Give(self.random.choice(view.hand))  # Perhaps a change of mind, in flight.
        elif view.seat in view.waiting_for and not protocol.unanswered:
            action = pup_move(view)
        else:
            return
        client.up.append(protocol.ask(Act(1, view.decision, action_text(action))))

    def _connect(self, client):
        greeting = replace(self.table.greeting(), lineage=self.lineage)
        if client is self.hosting:
            source, hello = Source(Credentials(Origin.HOST)), client.identity.hello(greeting, None)
        else:
            source = Source(address="10.0.0.1")
            try:
                hello = client.identity.hello(greeting, self.key)
            except JoinError:  # It was away when this host offered, and must ask for its seat.
                self.counts["joins afresh"] += 1
                self._restart_client(client)
                client.new_identity(digest(f"afresh {self.now}"))
                client.key = digest(f"key {self.now}")
                client.numbering += 1
                hello = client.identity.hello(greeting, self.key)
        if client.host_key not in (None, self.key):
            client.protocol.change_host()
        client.peer, client.token = next(self.peers), hello.token
        self._handle(self.table.arrive(client.peer, hello, source, self.now))

    def _receive(self, client, data):
        protocol = client.protocol
        message = read_from_host(unframe(data)[0])
        assert not isinstance(message, Bye), message
        if isinstance(message, Waiting):
            return
        seated, asked = protocol.seated, dict(protocol.unanswered)
        received = protocol.handle(message)
        if received and isinstance(received.event, RequestRefused):
            harmless = (Denial.STALE, Denial.NOT_NOW, Denial.NOBODY_KNOCKING, "gift-gone")
            assert received.event.reason in harmless, received
        if not isinstance(message, Report):
            return
        if isinstance(request := asked.get(message.seq), Act):
            self.acknowledged.append((client.seat, client.numbering, message.seq, request.action))
        client.host_key = self.key
        if client is not self.hosting:
            vouched = tuple(successor.key for successor in protocol.succession.successors)
            known = KnownHost(self.key, client.token, vouched)
            client.identity.note(protocol.latest.table, known, self.lineage, ())
        if not seated:
            client.up.extend([*protocol.first_messages(), HostingOffer(client.key, 1)])

    def _handle(self, outcome):
        self._write(outcome.records)
        for peer, message in outcome.outgoing:
            for client in self.clients:
                if client.peer == peer:
                    self._check_message(client.seat, message)
                    client.down.append(frame(message))

    def _write(self, records):
        is_new_save = records and isinstance(records[0], Opened)
        if is_new_save:
            first = records[0]
            rules = Rules(first.seats, frozenset(first.house), first.teams)
            self.game = new_game(rules, first.leader, parse_opening(rules, first.position))
            self.disk, self.events = [], []
        self.disk += records
        for record in records:
            if isinstance(record, SavedMove):
                entry = parse_entry(record.entry)
                if isinstance(entry, Acted) and not is_new_save:
                    self._note_action(entry, record)
                self.game, events = apply_entry(self.game, entry)
                self.events += events

    def _note_action(self, entry, record):
        self.counts["actions"] += 1
        client = next((each for each in self.clients if each.seat == entry.seat), None)
        if record.seq:
            self.saved[entry.seat, client.numbering, record.seq, action_text(entry.action)] += 1
        elif client:
            self.excused.add(client)
        if not isinstance(entry.action, Give):
            self._check_turns_kept()

    def _check_turns_kept(self):
        """Once the new host plays on, it is too late to add what only others have seen."""
        lost = {
            each: seen for each, seen in self.must_keep.items() if not includes(self.events, seen)
        }
        assert lost.keys() <= self.excused, "a card that a player has seen is lost"
        self.counts["takeovers that lost what an absent player had seen"] += bool(lost)
        self.must_keep = {}

    def _check_message(self, seat, message):
        if isinstance(message, Report):
            assert message.view == view_to_wire(view_of(self.game, seat))
        if isinstance(message, Report | History):
            secret = [event for event in message.events if event["type"] in ("dealt", "exchanged")]
            assert all(event["seat"] == seat for event in secret)
        if isinstance(message, Succession):
            assert {record["type"] for record in message.records} <= {"opened", "seated", "hosted"}
            assert not any("seed" in record for record in message.records)
        assert self.game.phase is Phase.OVER or not isinstance(message, Reveal)

    def _check_the_end(self):
        assert self.table.stage is Stage.OVER
        self._check_turns_kept()
        assert set(self.acknowledged) <= self.saved.keys(), "an acknowledged action is lost"
        numbers = [action[:3] for action in self.saved.elements()]
        assert len(numbers) == len(set(numbers)), "an action was applied twice"
        entries = tuple(
            parse_entry(each.entry) for each in self.disk if isinstance(each, SavedMove)
        )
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
        if client is self.hosting:
            return
        self.counts["cuts"] += 1
        peer = client.peer
        self._lose(client)
        if peer and self.random.random() < 0.5:
            self._handle(self.table.drop(peer, self.now))

    def _repeat(self, client):
        if client.protocol.seated:
            self.counts["repeats"] += 1
            client.up.extend(client.protocol.first_messages())

    def _restart_client(self, client):
        if client is not self.hosting:
            self.counts["restarts"] += 1
            self._cut(client)
            self._forget(client)

    def _forget(self, client):
        client.protocol, client.host_key = ClientProtocol(), None
        self.excused.add(client)

    def _long_wait(self, client):
        """Long enough for a bot to stand in, and to move."""
        if client is self.hosting:
            return
        self.counts["long waits"] += 1
        peer = client.peer
        self._lose(client)
        self._handle(self.table.drop(peer, self.now))
        self.now += 61
        self._handle(self.table.tick(self.now))
        if turn := self.table.bot_turn():
            self._handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))

    def _crash(self, client):
        """In the middle of a request if there is one: with none, some or all of it on disk."""
        self.counts["crashes"] += 1
        if client.up:
            records = self._deliver(client).records
            written = self.random.randint(0, len(records))
            is_atomic = records and isinstance(records[0], Opened)
            self._write(records if is_atomic and written else records[:written])
        if self.hosting:
            self.hosting.protocol, self.hosting.host_key = ClientProtocol(), None
            self.hosting.numbering += 1
        self._reboot()

    def _reboot(self):
        self._open(Table.restored(self.disk, self.now, headless=self.hosting is None))

    def _open(self, table):
        for client in self.clients:
            self._lose(client)
        self.table = table
        table.allow_succession(self.key, Hosted(lineage=self.lineage))
        self._handle(table.tick(self.now))

    def _takeover(self, taker):
        """The host goes for good, with whatever it had sent and was not yet received."""
        if taker is self.hosting or not taker.protocol.succession.records:
            return
        self.counts["takeovers"] += 1
        survivors = [
            each for each in self.clients if each.seat is not None and each is not self.hosting
        ]
        self.must_keep = {
            each: list(each.protocol.witnessed.events or each.protocol.history)
            for each in survivors
        }
        self.excused = set()
        most_seen = max(len(turns_in(seen)) for seen in self.must_keep.values())
        self.counts["cards that no survivor had seen"] += max(
            0, len(turns_in(self.events)) - most_seen
        )
        copy = taker.protocol.table_copy(host_has_left=False)
        if not all(
            includes(a, b) or includes(b, a) for a in self.must_keep.values() for b in [copy.events]
        ):
            self.counts["takeovers from a history that had already split"] += 1
            self.excused = set(survivors)
        self._return_as_guest(taker.key, copy.handover.hosted.lineage)
        self.key, self.lineage, self.hosting = taker.key, copy.handover.hosted.lineage, taker
        taker.protocol, taker.host_key = ClientProtocol(), None
        taker.new_identity(digest(f"host {self.now}"))
        for client in self.clients:
            client.numbering += 1
        self._open(Table.carried_on(copy, self.now, self.seed))

    def _return_as_guest(self, key, lineage):
        """The former host finds the new one when it tries to resume."""
        if former := self.hosting:
            [(_, _, token_digest)] = self.table.local_players()
            keys = [*lineage[lineage.index(self.key) + 1 :], key] if self.key in lineage else [key]
            token = derived_token(token_digest, keys)
            former.new_identity(token, (KnownHost(key, token),))
            former.protocol, former.host_key = ClientProtocol(), None
            former.key = digest(f"key {self.now}")
