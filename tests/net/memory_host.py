"""A table and its guests with no sockets and no clock, talking in the real bytes."""

import itertools
from random import Random

from dog_engine.bots import Level, choose
from dog_engine.notation import action_text, parse_opening
from dog_engine.record import Acted, Record
from dog_engine.variant import TABLE_SIZES, Rules, teams_for
from dog_engine.view import view_of
from dog_net.client.events import RequestRefused
from dog_net.client.protocol import ClientProtocol
from dog_net.protocol import limits
from dog_net.protocol.codes import Stage
from dog_net.protocol.framing import FrameDecoder, frame, read_from_guest, read_from_host
from dog_net.protocol.messages import PROTOCOL, Bye, Chat, Hello, Notice, Waiting
from dog_net.protocol.requests import Act, Admit
from dog_net.table import Credentials, Origin, Setup, Source, Table, play, saving
from dog_net.table.live_game import LiveGame
from dog_net.table.save_format import Opened

TABLE_ID = "0123456789abcdef"
LAN, HOST, SSH = Credentials(), Credentials(Origin.HOST), Credentials(Origin.SSH)
LOCAL = Credentials(Origin.LOCAL)
EVERY_TABLE = [Rules(seats, teams=teams) for seats in TABLE_SIZES for teams in teams_for(seats)]


def table_name(rules):
    return f"{rules.seats} {rules.teams}"


def endgame_position(rules):
    """Three dogs of each seat are in the barn."""
    return "/".join(f"{(16 * seat - 15) % rules.fields},b2,b3,b4" for seat in range(rules.seats))


def unframe(data, cap=limits.HOST_FRAME):
    decoder = FrameDecoder(cap)
    decoder.feed(data)
    return list(decoder)


def pup_move(view):
    return choose(Level.PUP, view, Random(0))


class MemoryClient:
    def __init__(
        self,
        host,
        name,
        token,
        credentials,
        watch,
        unattended=False,
        address="",
        terminal=None,
    ):
        self.host = host
        self.hello = Hello(PROTOCOL, name, token, watch, unattended=unattended, terminal=terminal)
        self.source = Source(credentials, address)
        self.protocol = ClientProtocol()
        self.peer = None
        self.received = b""
        self.events = []
        self.bye = None
        self.waiting = False

    @property
    def table(self):
        return self.protocol.latest.table

    @property
    def view(self):
        return self.protocol.latest.view

    @property
    def notices(self):
        return [(event.what, event.name) for event in self.events if isinstance(event, Notice)]

    @property
    def chat(self):
        return [event.text for event in self.events if isinstance(event, Chat)]

    def connect(self):
        host = self.host
        self.peer, self.bye = next(host.peers), None
        self.protocol.disconnected()
        host.clients[self.peer] = self
        host.handle(host.table.arrive(self.peer, self.hello, self.source, host.now))
        return self

    def drop(self):
        del self.host.clients[self.peer]
        self.host.handle(self.host.table.drop(self.peer, self.host.now))

    def send(self, request):
        """The reason, if the request is refused."""
        return self.send_ask(self.protocol.ask(request))

    def send_ask(self, ask):
        known = len(self.events)
        [fields] = unframe(frame(ask), limits.GUEST_FRAME)
        host = self.host
        host.handle(host.table.ask(self.peer, read_from_guest(fields), host.now))
        return next(
            (new.reason for new in self.events[known:] if isinstance(new, RequestRefused)), None
        )

    def request_for(self, action):
        return Act(self.table.game, self.view.decision, action_text(action))

    def act(self, action):
        return self.send(self.request_for(action))

    def receive(self, data):
        self.received += data
        [fields] = unframe(data)
        message = read_from_host(fields)
        self.waiting = isinstance(message, Waiting)
        if isinstance(message, Bye):
            self.bye = message.cause
            del self.host.clients[self.peer]
        elif not self.waiting and (received := self.protocol.handle(message)):
            self.events.append(received.event)


class MemoryHost:
    def __init__(self, table=None, **setup):
        setup = {"name": "Test", "level": Level.PUP, "seed": 1} | setup
        self.table = table or Table.new(TABLE_ID, Setup(**setup))
        self.now = 0.0
        self.peers = itertools.count(1)
        self.clients = {}
        self.records = []
        self.results = []
        self._tokens = itertools.count(1)

    def join(self, name, credentials=LAN, *, watch=False, token=None, **options):
        token = token or f"{next(self._tokens):032x}"
        return MemoryClient(self, name, token, credentials, watch, **options).connect()

    def spectator(self, name, **options):
        """Who is let in, if that needs consent."""
        new = self.join(name, watch=True, **options)
        if new.waiting:
            seated = (each for each in self.clients.values() if each.protocol.seated)
            next(each for each in seated if each.table.knocks).send(Admit(new.peer))
        return new

    def handle(self, outcome):
        if outcome.records and isinstance(outcome.records[0], Opened):
            self.records = []
        self.records += outcome.records
        self.results += filter(None, [outcome.result])
        for peer, message in outcome.outgoing:
            if peer in self.clients:
                self.clients[peer].receive(frame(message))

    def wait(self, seconds):
        self.now += seconds
        self.handle(self.table.tick(self.now))

    def restart(self, headless=False):
        self.clients.clear()
        self.table = Table.restored(self.records, self.now, headless)

    def run_bots(self):
        while turn := self.table.bot_turn():
            self.handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))

    def step(self):
        """The bots play on, and then one person makes one move."""
        self.run_bots()
        for client in self.clients.values():
            if client.protocol.seated and client.view.seat in client.view.waiting_for:
                assert client.act(pup_move(client.view)) is None
                return
        assert self.table.stage is Stage.OVER, "the game waits for someone who is not there"

    def play(self, steps=None):
        for _ in range(steps) if steps else itertools.count():
            if self.table.stage is not Stage.PLAYING:
                return
            self.step()

    def skip_to_the_end(self):
        """Swaps the game for an endgame, plays it within the table, and then tells the clients."""
        data = self.table._data
        record = Record(data.rules, 0, (), parse_opening(data.rules, endgame_position(data.rules)))
        data.live = live = LiveGame(record)
        data.records = saving.whole_game(data, record)
        play.advance(data, live)
        while waiting_for := live.game.waiting_for:
            seat = waiting_for[0]
            play._move(data, live, Acted(seat, pup_move(view_of(live.game, seat))))
        self.wait(0)
