"""The app on a page, without a browser: cells out, and taps in."""

import asyncio
import re
from contextlib import asynccontextmanager

import msgspec
import pytest
from textual.geometry import Size

from dog_net.web import messages as wire
from dog_tui.flows.front_end import Menu, Option
from dog_tui.language.text_line import TextLine
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.front_end import make_app
from dog_tui.tui.touch.front_end import make_touch_app
from tests.dog_tui.tui.player import Player
from tests.waiting import PATIENCE

UPRIGHT = wire.Viewport(390, 750)


class Page:
    def __init__(self):
        self.first = wire.Attached("", UPRIGHT, False, {})
        self.rows, self.size, self.field = {}, None, None
        self._changed = asyncio.Event()

    def listen(self, receive):
        self.put = receive

    def send(self, message):
        match msgspec.json.decode(wire.line_of(message), type=wire.ToPage):
            case wire.Frame(size, rows):
                self.size = size
                self.rows = {y: runs for y, runs in (self.rows | rows).items() if y < size[1]}
            case wire.Field(label):
                self.field = label
        self._changed.set()

    @property
    def text(self):
        rows = (self.rows[y] for y in sorted(self.rows))
        return "\n".join("".join("".join(text) for text, *_ in runs) for runs in rows)

    def place_of(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        return width(row[: row.index(text)]), y

    async def until(self, condition):
        while not condition():
            self._changed.clear()
            await asyncio.wait_for(self._changed.wait(), PATIENCE)

    async def sees(self, pattern):
        await self.until(lambda: re.search(pattern, self.text))


@pytest.fixture(autouse=True)
def true_colour(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLORTERM", "truecolor")


@asynccontextmanager
async def on_a_page(flow, *, for_a_thumb=False):
    async def and_stay(front):
        await flow(front)
        await front.tell("The end")

    page, store = Page(), SettingsStore(Settings())
    if for_a_thumb:
        app = make_touch_app(store, and_stay, page)
    else:
        app = make_app(store, and_stay)
        app.show_on(page)
    async with app.run_test(headless=False, size=None):
        yield page, app
    assert app.failure is None


async def test_a_burst_of_taps_meets_each_screen_in_turn():
    picked = []

    async def flow(front):
        for number in range(12):
            options = [Option(f"{each}{number}", f"Pick {each}") for each in "ab"]
            picked.append((await front.choose(Menu("", options))).id)

    async with on_a_page(flow, for_a_thumb=True) as (page, _):
        await page.sees("Pick b")
        for tap in [wire.Tap(*page.place_of(f"Pick {each}")) for each in "abbaab" * 2]:
            page.put(tap)
        await page.sees("The end")
    assert picked == [f"{each}{number}" for number, each in enumerate("abbaab" * 2)]


async def test_a_swipe_scrolls_and_the_page_has_the_apps_cells_at_every_size():
    lines = [TextLine(f"犬 Zoe\u0308 q\u0323 line {number}.") for number in range(200)]
    async with on_a_page(lambda front: front.read("Long", lines)) as (page, app):
        await page.sees("line 0")
        for _ in range(5):
            page.put(wire.Swipe(*page.place_of("line 3"), 1))
        await page.until(lambda: "line 3." not in page.text)
        for viewport in (wire.Viewport(750, 390), wire.Viewport(375, 553), wire.Viewport(9, 9999)):
            page.put(viewport)
            await page.until(lambda wanted=viewport: app.phone.viewport.width == wanted.width)
            await page.until(lambda: page.size == app.phone.size == app.size)
            await page.until(lambda: page.text == "\n".join(row.text for row in Player(app).strips))
            assert {sum(len(run[0]) for run in row) for row in page.rows.values()} == {page.size[0]}


async def test_a_question_is_answered_in_the_pages_field_also_after_a_reload():
    answers = []

    async def flow(front):
        answers.extend([await front.ask("Who?"), await front.ask("Who else?")])

    async with on_a_page(flow, for_a_thumb=True) as (page, _):
        await page.until(lambda: page.field == "Who?")
        page.rows, page.field = {}, None
        page.put(page.first)
        await page.until(lambda: page.field == "Who?" and len(page.rows) == page.size[1])
        page.put(wire.Text("Zoë\x1b [/b]"))
        await page.until(lambda: page.field == "Who else?")
        page.put(wire.Text(None))
        await page.sees("The end")
    assert answers == ["Zoë [/b]", None]


async def test_cells_are_as_large_as_the_least_size_allows():
    async with on_a_page(lambda front: front.tell("Hello")) as (page, app):
        await page.sees("Hello")
        app.phone.fit(lambda viewport: Size(41, 44))
        assert (app.phone.size, app.phone.target) == ((41, 44), (5, 3))
