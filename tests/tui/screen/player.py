"""Plays the real app, without a terminal: keys in, the text of the screen out."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

from textual import events
from textual.geometry import Size

from dog_engine.actions import Give
from dog_engine.bots import Level, choose
from dog_engine.notation import parse_card, parse_position
from dog_engine.record import Acted, Record
from dog_engine.variant import HouseRule, Rules
from dog_net.host import Host
from dog_tui.app.dog_app import DogApp
from dog_tui.launch.api import StartMode, StartRequest
from dog_tui.launch.local import LocalLauncher
from dog_tui.launch.options import LaunchOptions
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.tutorial.setup import stacked_deck

NAMES = ("Ueli", "Robo", "Mia", "Lea", "Tim", "Nina")
PRIVATE = {"port": 0, "bind": "127.0.0.1", "announce": False}


class Player:
    def __init__(self, app):
        self.app, self.shell = app, app.shell
        self.bells = 0
        self._painted = asyncio.Event()
        paint = app.paint

        def paint_and_tell():
            paint()
            self._painted.set()

        def ring():
            self.bells += 1

        app.paint, app.bell = paint_and_tell, ring

    @property
    def sheet(self):
        return self.app.canvas.sheet

    @property
    def text(self):
        return self.sheet.text()

    @property
    def prose(self):
        """The bottom rows as one line, so that a wrapped question can be searched."""
        return " ".join(" ".join(self.text.splitlines()[-6:]).split())

    @property
    def session(self):
        return self.shell.top.session

    async def press(self, *keys):
        """All in one burst, as on a slow link."""
        await self.send(*(events.Key(key, key if len(key) == 1 else None) for key in keys))

    async def say(self, line):
        await self.press(*line, "enter")

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        await self.send(events.MouseDown(None, row.index(text), y, 0, 0, 1, False, False, False))

    async def resize(self, width, height):
        await self.send(events.Resize(Size(width, height), Size(width, height)))

    async def take(self, label):
        """Goes down a menu until the pointer is at the label, and presses Enter."""
        await self.point_at(label)
        await self.press("enter")

    async def point_at(self, label):
        for _ in range(30):
            if re.search(label, self._pointed_at()):
                return
            await self.press("down")
        raise AssertionError(f"no {label!r} to point at in\n{self.text}")

    def _pointed_at(self):
        """The text from the pointer on, for as long as it is highlighted."""
        for row in self.sheet.rows:
            for x, (character, ink) in enumerate(row):
                if character == "▸":
                    return "".join(cell[0] for cell in row[x:] if cell[1] == ink)
        return ""

    async def sees(self, pattern):
        return await self.until(lambda: re.search(pattern, self.text))

    async def until(self, condition):
        try:
            async with asyncio.timeout(60):
                while not (result := condition()):
                    self._painted.clear()
                    await self._painted.wait()
        except TimeoutError:
            raise AssertionError(f"waited in vain ({self.app.failure!r}):\n{self.text}") from None
        return result

    async def send(self, *inputs):
        done = asyncio.Event()
        for event in inputs:
            self.app.post_message(event)
        if self.app.call_later(done.set):
            while not done.is_set() and self.app.return_code is None:
                await asyncio.sleep(0)


@asynccontextmanager
async def playing(opening=None, size=(80, 24), launcher=None, store=None, settings=(), **options):
    plain = {"name": "Ueli", "animation": False, "pace": 0.0, "tutorial_offered": True}
    store = store or SettingsStore(Settings(**plain | dict(settings)))
    options = LaunchOptions(**{"level": Level.PUP, "seed": 1, **PRIVATE} | options)
    app = DogApp(launcher or LocalLauncher(store, options), store, opening or StartRequest())
    player = Player(app)
    async with app.run_test(size=size):
        yield player
    if app.failure:
        raise app.failure


@dataclass
class SetTable:
    """A launcher and its one visit: a solo table with a position and first hands of our choice."""

    position: str
    hands: str
    house: tuple[str, ...] = ()
    leader: int = 0
    exchanged: bool = True
    names: tuple[str, ...] = NAMES
    pace: float = 30  # The bots hold still, unless a test wants them to play.
    offers = frozenset({StartMode.SOLO})
    invitation = None
    ends_table = False
    saved = None

    async def solo(self):
        seats, board = parse_position(self.position)
        rules = Rules(seats, frozenset(map(HouseRule, self.house)))
        given = self.hands.split("/")
        given += ["2 3 5 6 8 9"] * (seats - len(given))
        hands = [[parse_card(card) for card in hand.split()] for hand in given]
        # Partners give each other the same card, which leaves the hands as they were set.
        gifts = [
            Acted(seat, Give(min(set(hands[seat]) & set(hands[rules.partner(seat)]))))
            for seat in range(seats * self.exchanged)
        ]
        record = Record(
            rules, self.leader, (stacked_deck(rules, self.leader, [hands]), *gifts), board
        )

        def pup(_level, view, chance):
            return choose(Level.PUP, view, chance)

        self.host = await Host.prepared(record, self.names[:seats], 0, pup, pace=self.pace, seed=1)
        self.client = await self.host.sit(self.names[0])
        return self

    async def close(self, *, abandon=False):
        await self.client.close()
        await self.host.close(abandon=True)


@asynccontextmanager
async def seated(position, hands, size=(80, 24), settings=(), **table):
    launcher = SetTable(position, hands, **table)
    async with playing(StartRequest(StartMode.SOLO), size, launcher, settings=settings) as player:
        await player.until(
            lambda: getattr(player.shell.top, "session", None) and player.session.view
        )
        yield player


async def play_by_arrows(player, chance):
    """To the end of the game, going only by what the screen points at."""
    session, cursor = player.session, player.shell.top.game.cursor
    while True:
        await player.until(lambda: session.draft or (session.view and session.view.winners))
        if session.view.winners:
            return
        if session.view.seat not in session.view.waiting_for:
            await player.until(lambda: session.view.seat in session.view.waiting_for)
            continue
        if not session.draft.card or not cursor.options:
            await player.press(*["right"] * chance.randint(1, 2))
        if cursor.options:
            await player.press(*["down"] * chance.choice((0, 0, 0, 1)), "enter")
