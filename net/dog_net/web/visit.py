"""One phone's stay at the table: its process, and the tab that shows it just now, if any.

The process outlives its tabs, so a phone that wakes finds half a move as it was left.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable

from dog_net.guest import CLEAN_EXITS, GuestProgram
from dog_net.guest.process import GuestProcess, guest_environment
from dog_net.guest.startup import JoinDetails
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause
from dog_net.web.messages import Arrival, Attached, Batch, Beat, End, Gone, ToPage, line_of

BEAT = 2.0
GRACE = 2.0  # The table is not told of a reload.
KEPT_FOR = 3600.0  # After that the seat still waits, but the process has to start again.
_MOST_UNREAD_INPUTS = 256
_MAY_RESUME = (Cause.SAVED, Cause.SAVED_PARTLY)
_LINK_IS_VOID = (Cause.MOVED, Cause.CLOSED, Cause.ABANDONED, Cause.HOST_LEFT, Cause.REMOVED)


class Tab:
    """The events for one connection of a page. It ends if the page falls silent or far behind."""

    def __init__(self, on_end: Callable[["Tab"], object]) -> None:
        self.id = secrets.token_hex(16)
        self.is_read = False
        self._on_end = on_end
        self._events = bytearray()
        self._has_news = asyncio.Event()
        self._has_ended = False
        self._loop = asyncio.get_running_loop()
        self._heard_at = self._loop.time()
        self._next_beat = self._loop.call_later(BEAT, self._beat)

    def hear(self) -> None:
        self._heard_at = self._loop.time()

    def put(self, line: bytes) -> None:
        if len(self._events) > limits.UNREAD:
            self.end()
        elif not self._has_ended:
            self._events += b"data: %s\n" % line
            self._has_news.set()

    def end(self, last: ToPage | None = None) -> None:
        if last:
            self.put(line_of(last))
        if not self._has_ended:
            self._has_ended = True
            self._next_beat.cancel()
            self._has_news.set()
            self._on_end(self)

    async def events(self) -> AsyncIterator[bytes]:
        while self._events or not self._has_ended:
            await self._has_news.wait()
            self._has_news.clear()
            events, self._events = bytes(self._events), bytearray()
            yield events

    def _beat(self) -> None:
        """The page answers each. A locked phone may leave its connection looking alive."""
        self._next_beat = self._loop.call_later(BEAT, self._beat)
        if self._loop.time() - self._heard_at > limits.GUEST_SILENCE - GRACE:
            self.end()
        self.put(line_of(Beat()))


class Visit:
    def __init__(self, program: GuestProgram, arrival: Arrival, details: JoinDetails) -> None:
        """Raises `OSError`."""
        self.id = secrets.token_hex(8)
        self.lines = arrival.lines
        self.tab: Tab | None = None
        self.left_at = 0.0  # When it last had one.
        self._program, self._language = program, arrival.language
        self._page, self._inputs_done = arrival.page, 0
        self._timers: list[asyncio.TimerHandle] = []
        self._ending: asyncio.Future[Cause] = asyncio.Future()
        environment = guest_environment({"COLORTERM": "truecolor", "LANG": arrival.language})
        self._process = GuestProcess(program.command, environment, details, self._pass_on)
        self.task = asyncio.create_task(self._run())

    @property
    def is_over(self) -> bool:
        return self._ending.done() or self.task.done()

    def attach(self, arrival: Arrival, ticket: str) -> Tab:
        """The newest tab wins. Browsers allow a site only six connections, so the other ends."""
        is_same_page = arrival.page == self._page
        if self.tab:
            self.tab.end(None if is_same_page else self._farewell(Cause.REPLACED))
        if not is_same_page:
            self._page, self._inputs_done = arrival.page, 0
        self._stop_timers()
        self.tab = Tab(self._detach)
        attached = Attached(ticket, arrival.viewport, arrival.lines, arrival.preferences)
        self._process.send(line_of(attached))
        return self.tab

    @property
    def is_behind(self) -> bool:
        return self._process.backlog > _MOST_UNREAD_INPUTS

    def take(self, batch: Batch) -> None:
        """Each input once and in order, however often and however late its batch arrives."""
        for number, each in enumerate(batch.inputs, batch.first):
            if number >= self._inputs_done:
                self._inputs_done = number + 1
                self._process.send(line_of(each))

    def end(self, cause: Cause) -> None:
        if not self._ending.done():
            self._ending.set_result(cause)

    async def _run(self) -> None:
        async with self._process:
            exiting = asyncio.create_task(self._process.wait())
            either: list[asyncio.Future[int] | asyncio.Future[Cause]] = [exiting, self._ending]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if await exiting not in CLEAN_EXITS:
            self.end(Cause.UNKNOWN)
        if self.tab:
            self.tab.end(self._farewell(self._ending.result()) if self._ending.done() else None)
        self._stop_timers()

    def _farewell(self, cause: Cause) -> End:
        text = self._program.farewell(cause, self._language)
        if cause in _MAY_RESUME:
            return End(text, "wait")
        return End(text, "stop" if cause in _LINK_IS_VOID else "offer")

    def _pass_on(self, line: bytes) -> None:
        if self.tab:
            self.tab.put(line)

    def _detach(self, tab: Tab) -> None:
        loop = asyncio.get_running_loop()
        self.tab, self.left_at = None, loop.time()
        self._timers = [
            loop.call_later(GRACE, self._process.send, line_of(Gone())),
            loop.call_later(KEPT_FOR, self.end, Cause.LOST),
        ]

    def _stop_timers(self) -> None:
        for timer in self._timers:
            timer.cancel()
