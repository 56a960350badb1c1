"""The full screen on a phone: a Textual driver that sends cells to a page, and takes its taps.

This is all that the layout in `touch/` has to know:

- `app.phone` is a `Phone` under a thumb, and None at a terminal.
- `app.size` is the size in cells, as ever, and `phone.cell` is a cell's size in CSS pixels.
  `phone.target` is how many cells make the 44 pixels that a thumb needs.
- `phone.fit(least)` chooses the cells: the largest of which at least so many fill the viewport.
  `least` is asked again whenever the phone is turned, and the app then gets a `Resize`.
- A tap is a press, a release and a click of the first mouse button, and there is no hovering.
  A swipe is a turn of the wheel over the cell where it began, once for every two rows. Each
  input is finished with, and painted, before the next.
- `phone.ask(label, done)` opens the page's real text field, and with it the keyboard. Nothing
  else does. `phone.stop_asking()` closes it.
- `app.bell()` is my turn: the phone vibrates and chimes. The page keeps the screen awake.

A test needs no browser: `app.show_on(page)` takes anything that has a `RemotePage`'s `first`,
`send` and `listen`.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from rich.console import RenderableType
from rich.style import Style
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from dog_net.web import messages as wire
from dog_net.web.remote_page import RemotePage
from dog_tui.tui.drawing.text_cells import cells, printable
from dog_tui.tui.terminal.app import LARGEST_SIZE
from dog_tui.tui.terminal.partial_update import pieces_of

THUMB = 44  # CSS pixels.
_FLATTEST, _TALLEST = 1.7, 2.1  # A cell's height by its width.
_WIDEST_CELL = 14  # Pixels. A tablet gets more cells instead.
_LONGEST_WAIT = 0.25
_KEYS = {
    **{f"Arrow{name}": name.lower() for name in ("Left", "Right", "Up", "Down")},
    **{name: name.lower() for name in ("Enter", "Escape", "Backspace", "PageUp", "PageDown")},
}

_Look = tuple[str, str, str]  # As in a `Run`.
_Cell = tuple[str, _Look]
_BLANK: _Cell = " ", ("#ffffff", "#000000", "")


class Pixels(NamedTuple):
    width: float
    height: float


class _Question(NamedTuple):
    field: wire.Field
    done: Callable[[str | None], object]


def _for_the_usual_screens(viewport: Pixels) -> Size:
    return Size(80, 24) if viewport.width > viewport.height else Size(45, 30)


class Phone:
    def __init__(self, app: App[Any], page: RemotePage) -> None:
        self._app, self._page = app, page
        self.viewport = Pixels(page.first.viewport.width, page.first.viewport.height)
        self._least: Callable[[Pixels], Size] = _for_the_usual_screens
        self.size = self._best_size()
        self._rows: dict[int, list[_Cell]] = {}
        self._shown_size = self.size
        self._question: _Question | None = None
        self._title = wire.Title("Dog")

    @property
    def cell(self) -> Pixels:
        width, height = self.viewport
        return Pixels(width / self.size.width, height / self.size.height)

    @property
    def target(self) -> Size:
        return Size(*(math.ceil(THUMB / pixels) for pixels in self.cell))

    def fit(self, least: Callable[[Pixels], Size]) -> None:
        """`least` is given the viewport. Calling this again with the same outcome costs nothing."""
        self._least = least
        if (size := self._best_size()) != self.size:
            self.size = size
            self._app.post_message(events.Resize(size, size))

    def ask(
        self, label: str, done: Callable[[str | None], object], text: str = "", secret: bool = False
    ) -> None:
        """`done` gets None if the field is dismissed. A later question replaces this one."""
        self._question = _Question(wire.Field(label, text, secret), done)
        self._page.send(self._question.field)

    def stop_asking(self) -> None:
        if self._question:
            self._question = None
            self._page.send(wire.Field(None))

    # For the app and the driver.

    def ring(self) -> None:
        self._page.send(wire.Bell())

    def set_title(self, title: str) -> None:
        self._title = wire.Title(title)
        self._page.send(self._title)

    def paint(self, size: Size, update: RenderableType | None) -> None:
        """Sends the rows in which a cell has changed."""
        if size != self._shown_size:
            self._shown_size, self._rows = size, {}
        touched: dict[int, list[_Cell]] = {}
        for x, y, segments in pieces_of(update):
            if y not in touched:
                touched[y] = self._rows.get(y, [_BLANK] * size.width).copy()
            new = [cell for text, style, _ in segments for cell in _styled(text, style)]
            touched[y][x : x + len(new)] = new
        changed = {
            y: row[: size.width]
            for y, row in touched.items()
            if y < size.height and row != self._rows.get(y)
        }
        self._rows |= changed
        self._send_rows(changed)

    async def follow_page(self) -> None:
        inbox: asyncio.Queue[wire.ToProcess] = asyncio.Queue()
        self._page.listen(inbox.put_nowait)
        while True:
            self._handle(await inbox.get())
            await self._settled()

    def _handle(self, message: wire.ToProcess) -> None:
        post = self._app.post_message
        match message:
            case wire.Tap(x, y):
                post(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
                post(events.MouseUp(None, x, y, 0, 0, 1, False, False, False))
            case wire.Swipe(x, y, step):
                turn = events.MouseScrollDown if step > 0 else events.MouseScrollUp
                post(turn(None, x, y, 0, 0, 0, False, False, False))
            case wire.Key(key) if key in _KEYS:
                post(events.Key(_KEYS[key], None))
            case wire.Key(key) if len(key) == 1 and key.isprintable():
                post(events.Key(key, key))
            case wire.Text(text) if question := self._question:
                self._question = None
                self._app.call_later(question.done, text and printable(text))
            case (wire.Viewport() as viewport) | wire.Attached(viewport=viewport):
                self.viewport = Pixels(viewport.width, viewport.height)
                self.fit(self._least)
                self._send_rows(self._rows)
                self._page.send(self._title)
                self._page.send(self._question.field if self._question else wire.Field(None))

    async def _settled(self) -> None:
        """A tap passes through the queues of the app, a widget and its screen, in that order.

        The next must meet the screen that this one has led to. One that closes calls nobody back.
        """
        for _ in range(2):
            is_painted = asyncio.Event()
            self._app.call_after_refresh(is_painted.set)
            with suppress(TimeoutError):
                await asyncio.wait_for(is_painted.wait(), _LONGEST_WAIT)

    def _send_rows(self, rows: dict[int, list[_Cell]]) -> None:
        if rows:
            width, height = self._shown_size
            self._page.send(wire.Frame((width, height), {y: _runs(row) for y, row in rows.items()}))

    def _best_size(self) -> Size:
        (width, height), least = self.viewport, self._least(self.viewport)
        across = min(width / least.width, height / least.height / _FLATTEST, _WIDEST_CELL)
        down = min(height / least.height, across * _TALLEST)
        columns, rows = max(int(width / across), least.width), max(int(height / down), least.height)
        return Size(min(columns, LARGEST_SIZE.width), min(rows, LARGEST_SIZE.height))


class PhoneDriver(Driver):
    """Escape codes mean nothing to a page. The app hands its frames to `Phone.paint` instead."""

    def __init__(self, phone: Phone, app: App[Any], **_: object) -> None:
        super().__init__(app, size=phone.size)
        self._phone = phone

    def start_application_mode(self) -> None:
        self.send_message(events.Resize(self._phone.size, self._phone.size))
        self._following = asyncio.create_task(self._phone.follow_page())

    def write(self, data: str) -> None:
        if data == "\a":
            self._phone.ring()

    def disable_input(self) -> None:
        self._following.cancel()

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open on the host."""


@lru_cache(maxsize=2048)
def _styled(text: str, style: Style | None) -> list[_Cell]:
    look = _look(style)
    return [(each, look) for each in cells(text)]


@lru_cache(maxsize=2048)
def _look(style: Style | None) -> _Look:
    if style is None:
        return _BLANK[1]
    colour = style.color.get_truecolor().hex if style.color else _BLANK[1][0]
    behind = style.bgcolor.get_truecolor(foreground=False).hex if style.bgcolor else _BLANK[1][1]
    effects = "b" * bool(style.bold) + "u" * bool(style.underline)
    return (behind, colour, effects) if style.reverse else (colour, behind, effects)


def _runs(row: list[_Cell]) -> list[wire.Run]:
    runs: list[wire.Run] = []
    for (colour, behind, effects), alike in groupby(row, key=lambda cell: cell[1]):
        texts = [text for text, _ in alike]
        is_simple = all(len(each) == 1 for each in texts)
        runs.append(("".join(texts) if is_simple else texts, colour, behind, effects))
    return runs
