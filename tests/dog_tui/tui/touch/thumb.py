"""Plays the real app on a phone with no browser: taps in, the text of the screen out."""

import asyncio
import os
from contextlib import asynccontextmanager
from unittest import mock

from textual.geometry import Size

from dog_engine.bots import Level
from dog_engine.variant import Rules
from dog_net.web import messages as wire
from dog_tui.flows import tables
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.tui.screens.table.base import SittingScreen
from dog_tui.tui.touch.controls import Pressable
from dog_tui.tui.touch.front_end import make_touch_app
from tests.dog_tui.tui.player import PRIVATE, Player, SetTable, joining, playing

TALL, SMALL, SIDEWAYS = VIEWPORTS = (390, 750), (375, 553), (750, 340)


class Page:
    """In the place of a `RemotePage`."""

    def __init__(self, viewport):
        self.first = wire.Attached("", wire.Viewport(*viewport), False, {})
        self.questions = []  # Each has opened the keyboard.
        self.deliver = None

    def listen(self, receive):
        self.deliver = receive

    def send(self, message):
        if isinstance(message, wire.Field) and message.label:
            self.questions.append(message.label)


class Thumb(Player):
    def __init__(self, app, page):
        super().__init__(app)
        self.page = page

    @property
    def session(self):
        tables = [each for each in self.app.screen_stack if isinstance(each, SittingScreen)]
        return tables[-1].session if tables else None

    @property
    def targets(self):
        """Each control's name and its region on the screen, from the top."""
        pad = self.screen.pad
        found = [each for each in pad.grid.targets if isinstance(each[1], Pressable)]
        return [(tap.name, region.translate(pad.region.offset)) for region, tap in found]

    @property
    def names(self):
        return [name for name, _ in self.targets]

    async def tap(self, *names):
        """Each by how its name begins. It is scrolled to if need be."""
        for name in names:
            for _ in range(10):
                found = [each for each in self.targets if each[0].startswith(name)]
                region = dict(self.targets).get(name) or (found[0][1] if found else None)
                if region or "▼" not in self.names:
                    break
                await self.tap("▼")
            assert region, f"no {name!r} among {self.names} in\n{self.text}"
            await self.tap_on(region)

    async def tap_on(self, region):
        await self.click_at(region.x + region.width // 2, region.y + region.height // 2)

    async def write(self, text):
        """In the page's text field."""
        self.page.deliver(wire.Text(text))
        await asyncio.sleep(0)
        await self.settle()

    async def turn_to(self, viewport):
        phone = self.app.phone
        self.page.deliver(wire.Viewport(*viewport))
        await self.until(lambda: phone.viewport == viewport)
        await self.settle()

    async def settle(self):
        await super().settle()
        while self.app.return_code is None and self.screen.outer_size != self.app.phone.size:
            await asyncio.sleep(0.002)  # Textual waits a moment before it passes a resize on.
        await super().settle()


@asynccontextmanager
async def on_a_phone(flow, viewport=TALL, launcher=None, settings=(), **options):
    plain = {"name": "Ueli", "animation": False, "pace": 0.0, "tutorial_offered": True}
    store = SettingsStore(Settings(**plain | dict(settings)))
    options = LaunchOptions(**{"level": Level.PUP, "seed": 1, **PRIVATE} | options)
    page = Page(viewport)
    with mock.patch.dict(os.environ, TERM="xterm-256color", COLORTERM="truecolor", NO_COLOR=""):
        launcher = launcher or Launcher(store, options)
        app = make_touch_app(store, lambda front: flow(front, launcher), page)
    thumb = Thumb(app, page)
    # The driver has the phone's size, and takes none from here.
    async with app.run_test(headless=False, size=Size(0, 0), notifications=True):
        await thumb.until(lambda: thumb.session)
        await thumb.settle()
        yield thumb
    if app.failure:
        raise app.failure


@asynccontextmanager
async def seated(position, hands, viewport=TALL, settings=(), **table):
    launcher = SetTable(position, hands, **table)
    async with on_a_phone(tables.solo, viewport, launcher, settings) as thumb:
        await thumb.until(lambda: thumb.session.view)
        await thumb.settle()
        yield thumb


@asynccontextmanager
async def with_a_host(viewport=TALL, settings=(), seats=2):
    """In the lobby: Vera at a terminal, and Ueli on a phone."""
    async with playing(tables.host, rules=Rules(seats), settings={"name": "Vera"}) as host:
        await host.sees("LOBBY")
        async with on_a_phone(joining(host), viewport, settings=settings) as thumb:
            yield host, thumb


async def tap_towards_a_move(thumb, chance):
    targets = thumb.targets
    wanted = (
        [each for each in targets if each[0] == "play"]
        or [each for each in targets if each[0].startswith(("option", "rank")) or "+" in each[0]]
        or [each for each in targets if each[0].startswith("card")]
    )
    await thumb.tap_on(chance.choice(wanted)[1])


async def play_by_taps(thumb, chance):
    """To the end of the game, by whatever is on offer."""
    session = thumb.session
    while await thumb.until(lambda: session.view.winners or (session.draft and session.my_turn)):
        await thumb.settle()
        if session.view.winners:
            break
        await tap_towards_a_move(thumb, chance)
