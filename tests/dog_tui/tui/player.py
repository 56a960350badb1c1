"""Plays the real app, without a terminal: keys in, the text of the screen out."""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from unittest import mock

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.strip import Strip

from dog_engine.actions import Give
from dog_engine.bots import Level, choose
from dog_engine.game import stacked_deck
from dog_engine.notation import parse_card, parse_position
from dog_engine.record import Acted, Record
from dog_engine.variant import HouseRule, Rules, Teams
from dog_net.host import Host
from dog_tui.flows import tables
from dog_tui.flows.journey import travel
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.title import title
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.tui.front_end import make_app
from dog_tui.tui.screens.table.base import TableScreen
from dog_tui.tui.terminal.app import LARGEST_SIZE
from tests.waiting import PATIENCE

NAMES = ("Ueli", "Robo", "Mia", "Lea", "Tim", "Nina")
PRIVATE = {"port": 0, "bind": "127.0.0.1", "announce": False}


class Player:
    def __init__(self, app):
        self.app = app
        self.bells = 0
        app.bell = self._ring

    def _ring(self):
        self.bells += 1

    @property
    def screen(self):
        return self.app.screen

    @property
    def session(self):
        """Of the table on the screen, or under a dialog."""
        tables = (each for each in self.app.screen_stack if isinstance(each, TableScreen))
        return next((each.session for each in tables), None)

    @property
    def strips(self):
        with self.app._context():
            update = self.screen._compositor.render_update(True, self.app._background_screens)
        return [Strip.join(row) for row in update.strips]

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def panel(self):
        """The panel beside the hand as one line, so that a wrapped question can be searched."""
        rows = self.screen.area.panel.grid.rows
        text = " ".join("".join(cell.character for cell in row) for row in rows)
        return " ".join(re.sub("[▐▌]", " ", text).split())

    @property
    def options(self):
        """The rows that the list of options has borrowed from the story."""
        rows = ("".join(cell.character for cell in row) for row in self.screen.area.story.grid.rows)
        return "\n".join(" ".join(row.split()) for row in rows)

    def let_go(self):
        """As if no key had been down for a while, so that the next Enter is a fresh one."""
        self.screen.sitting._last_press = self.screen._resumed_at = float("-inf")

    async def press(self, *keys):
        """All in one burst, as on a slow link."""
        await self.send(*map(key_event, keys))

    async def say(self, line):
        await self.press(*line, "enter")

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        await self.click_at(cell_len(row[: row.index(text)]), y)

    async def click_at(self, x, y):
        await self.send(*(mouse(kind, x, y) for kind in (events.MouseDown, events.MouseUp)))

    async def resize(self, width, height):
        await self.send(events.Resize(Size(width, height), Size(width, height)))
        size = Size(*map(min, (width, height), LARGEST_SIZE))
        await self.until(lambda: self.screen.outer_size == size)
        await self.settle()

    async def take(self, label):
        """Goes through a menu or a row of buttons to the label, and presses Enter."""
        await self.point_at(label)
        await self.press("enter")

    async def point_at(self, label):
        for _ in range(30):
            if re.search(label, self.pointed_at):
                return
            await self.press("right" if hasattr(self.screen, "buttons") else "down")
        raise AssertionError(f"no {label!r} to point at in\n{self.text}")

    @property
    def pointed_at(self):
        if chooser := getattr(self.screen, "menu", None) or getattr(self.screen, "buttons", None):
            return f"{chooser.current.label} {chooser.current.value}" if chooser.current else ""
        area = self.screen.area
        rows = [*area.panel.content.rows, *(area.story.options.rows if area.story.options else ())]
        parts = (part for row in rows if row.is_current for part in row.parts)
        text = "".join(span.text for part in parts for span in part.spans)
        return " ".join(text.split()) or (self.panel if area.panel.content.sentences else "")

    async def sees(self, pattern):
        return await self.until(lambda: re.search(pattern, self.text))

    async def until(self, condition):
        """Textual has no signal for a finished paint, so this looks again every few moments."""
        pause = 0.005
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    assert self.app.failure is None
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, 0.05)  # Looking costs a whole paint.
        except TimeoutError:
            raise AssertionError(f"waited in vain:\n{self.text}") from None
        return result

    async def send(self, *inputs, settle=True):
        for event in inputs:
            self.app.post_message(event)
        await self._drain([self.app])
        if settle:
            await self.settle()

    async def settle(self):
        """Until every widget has handled its messages, and the screen is laid out."""
        while self.app.is_running and self.app.return_code is None:
            screen = self.screen
            nodes = [self.app, *screen.walk_children(with_self=True)]
            await self._drain(nodes)
            if any(node.message_queue_size for node in nodes if node.is_running):
                continue
            busy = screen._layout_required or screen._dirty_widgets or screen._callbacks
            if screen is self.screen and screen.is_mounted and not busy:
                return
            with self.app._context():
                screen._on_timer_update()

    async def _drain(self, nodes):
        waiting = set(nodes)
        for node in nodes:
            if not node.call_later(lambda node=node: waiting.discard(node)):
                waiting.discard(node)
        while any(node.is_running for node in waiting) and self.app.return_code is None:
            await asyncio.sleep(0)


def key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, None)


def mouse(kind, x, y):
    return kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y)


@asynccontextmanager
async def playing(
    flow=title, size=(80, 24), launcher=None, store=None, settings=(), terminal=(), **options
):
    """`terminal` adds to the variables of a true-colour terminal."""
    plain = {"name": "Ueli", "animation": False, "pace": 0.0, "tutorial_offered": True}
    store = store or SettingsStore(Settings(**plain | dict(settings)))
    options = LaunchOptions(**{"level": Level.PUP, "seed": 1, **PRIVATE} | options)
    variables = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": ""}
    with mock.patch.dict(os.environ, variables | dict(terminal)):
        launcher = launcher or Launcher(store, options)
        app = make_app(store, lambda front: flow(front, launcher))
    player = Player(app)
    async with app.run_test(size=size, notifications=True):
        await player.settle()
        yield player
    if app.failure:
        raise app.failure


@dataclass
class SetTable:
    """A launcher and its one table: a solo table with a position and first hands of our choice."""

    position: str
    hands: str
    house: tuple[str, ...] = ()
    leader: int = 0
    exchanged: bool = True
    names: tuple[str, ...] = NAMES
    teams: Teams | None = None
    seat: int = 0
    pace: float = 30  # The bots hold still, unless a test wants them to play.
    companions = ()
    invitation = doors = last_table = succession = None
    ends_table = keeps_games = False
    saved = None

    async def solo(self, **_):
        seats, board = parse_position(self.position)
        rules = Rules(seats, frozenset(map(HouseRule, self.house)), self.teams)
        given = self.hands.split("/")
        given += ["2 3 5 6 8 9"] * (seats - len(given))
        hands = [[parse_card(card) for card in hand.split()] for hand in given]
        # Those who exchange give the same card, which leaves the hands as they were set.
        gifts = [
            Acted(
                seat,
                Give(
                    min(set.intersection(*(set(hands[each]) for each in rules.gift_circle(seat))))
                ),
            )
            for seat in range(seats * self.exchanged)
        ]
        record = Record(rules, self.leader, (stacked_deck(self.leader, [hands]), *gifts), board)

        def pup(_level, view, chance):
            return choose(Level.PUP, view, chance)

        self.host = await Host.prepared(
            record, self.names[:seats], self.seat, pup, pace=self.pace, seed=1
        )
        self.client = await self.host.sit(self.names[self.seat])
        return self

    async def news(self):
        for text in ():
            yield text

    async def close(self, *, abandon=False, hand_on=False):
        await self.client.close()
        await self.host.close(abandon=True)


@asynccontextmanager
async def seated(position, hands, size=(80, 24), settings=(), terminal=(), **table):
    launcher = SetTable(position, hands, **table)
    async with playing(tables.solo, size, launcher, settings=settings, terminal=terminal) as player:
        await player.until(lambda: player.session and player.session.view)
        await player.settle()
        yield player


async def play_by_arrows(player, chance):
    """To the end of the game, with the arrows and Enter alone."""
    session, selection = player.session, player.screen.selection
    while await player.until(lambda: session.view.winners or (session.draft and session.my_turn)):
        if session.view.winners:
            break
        keys = []
        if not selection.is_ready or selection.is_unasked:
            keys = ["right"] * chance.randint(1, 2)
        elif chance.random() < 0.25:
            keys = ["down"]
        await player.send(*map(key_event, [*keys, "enter"]), settle=False)
    await player.settle()


def joining(host, watch=False):
    return partial(tables.join, table=str(host.session.invitation.addresses[0]), watch=watch)


async def start_with_bots(host):
    await host.take("Start")
    await host.press("enter")  # One too many answers nothing, and leaves the question in view.
    await host.sees("still free. Start with")
    await host.take("Yes")


def journey(front, _):
    return travel(front, seed=1, pace=0)
