"""A table and its guests with no sockets and no clock, talking in the real bytes."""

import itertools
from random import Random

from dog_engine.bots import Level, choose
from dog_engine.notation import action_text
from dog_net.client.events import RequestRefused
from dog_net.client.protocol import ClientProtocol
from dog_net.protocol import limits
from dog_net.protocol.codes import Stage
from dog_net.protocol.framing import FrameDecoder, frame, read_from_guest, read_from_host
from dog_net.protocol.messages import PROTOCOL, Bye, Chat, Hello, Notice, Waiting
from dog_net.protocol.requests import Act
from dog_net.table import Credentials, Origin, Setup, Table

TABLE_ID = "0123456789abcdef"
LAN, HOST, SSH = Credentials(), Credentials(Origin.HOST), Credentials(Origin.SSH)


def unframe(data, cap=limits.HOST_FRAME):
    decoder = FrameDecoder(cap)
    decoder.feed(data)
    return list(decoder)


def pup_move(view):
    return choose(Level.PUP, view, Random(0))


class Visitor:
    def __init__(self, parlour, name, token, credentials, watch, unattended=False):
        self.parlour = parlour
        self.hello = Hello(PROTOCOL, name, token, watch, unattended=unattended)
        self.credentials = credentials
        self.guest = ClientProtocol()
        self.peer = None
        self.received = b""
        self.news = []
        self.bye = None
        self.waiting = False

    @property
    def table(self):
        return self.guest.latest.table

    @property
    def view(self):
        return self.guest.latest.view

    @property
    def notices(self):
        return [(news.what, news.name) for news in self.news if isinstance(news, Notice)]

    @property
    def chat(self):
        return [news.text for news in self.news if isinstance(news, Chat)]

    def connect(self):
        parlour = self.parlour
        self.peer, self.bye = next(parlour.peers), None
        self.guest.cut_off()
        parlour.visitors[self.peer] = self
        parlour.handle(parlour.table.arrive(self.peer, self.hello, self.credentials, parlour.now))
        return self

    def drop(self):
        del self.parlour.visitors[self.peer]
        self.parlour.handle(self.parlour.table.drop(self.peer, self.parlour.now))

    def send(self, request):
        """The reason, if the request is refused."""
        return self.send_ask(self.guest.ask(request))

    def send_ask(self, ask):
        known = len(self.news)
        [fields] = unframe(frame(ask), limits.GUEST_FRAME)
        parlour = self.parlour
        parlour.handle(parlour.table.ask(self.peer, read_from_guest(fields), parlour.now))
        return next(
            (new.reason for new in self.news[known:] if isinstance(new, RequestRefused)), None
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
            del self.parlour.visitors[self.peer]
        elif not self.waiting and (heard := self.guest.hear(message)):
            self.news.append(heard.news)


class Parlour:
    def __init__(self, table=None, **setup):
        setup = {"name": "Test", "level": Level.PUP, "seed": 1} | setup
        self.table = table or Table.new(TABLE_ID, Setup(**setup))
        self.now = 0.0
        self.peers = itertools.count(1)
        self.visitors = {}
        self.lines = []
        self.endings = []
        self._tokens = itertools.count(1)

    def join(self, name, credentials=LAN, *, watch=False, token=None, unattended=False):
        token = token or f"{next(self._tokens):032x}"
        return Visitor(self, name, token, credentials, watch, unattended).connect()

    def handle(self, outcome):
        self.lines += outcome.lines
        self.endings += filter(None, [outcome.ending])
        for peer, message in outcome.letters:
            if peer in self.visitors:
                self.visitors[peer].receive(frame(message))

    def wait(self, seconds):
        self.now += seconds
        self.handle(self.table.tick(self.now))

    def restart(self, headless=False):
        self.visitors.clear()
        self.table = Table.restored(self.lines, self.now, headless)

    def run_bots(self):
        while turn := self.table.bot_turn():
            self.handle(self.table.bot_acts(turn, pup_move(turn.view), self.now))

    def step(self):
        """The bots play on, and then one person makes one move."""
        self.run_bots()
        for visitor in self.visitors.values():
            if visitor.guest.seated and visitor.view.seat in visitor.view.waiting_for:
                assert visitor.act(pup_move(visitor.view)) is None
                return
        assert self.table.stage is Stage.OVER, "the game waits for someone who is not there"

    def play(self, steps=None):
        for _ in range(steps) if steps else itertools.count():
            if self.table.stage is not Stage.PLAYING:
                return
            self.step()
