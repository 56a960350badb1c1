"""The seats that are played from this terminal. Each has a client of its own.

Once there are several, they share one story, told as to a spectator, so nothing in it is private.
Whoever has the keyboard may do what any of them may, so a game can be started, or a knock
answered, without the owner taking the keyboard.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from msgspec import structs

from dog_engine.actions import Action
from dog_engine.events import Exchanged, Folded, Played, RoundBegan, seen_by
from dog_engine.view import SeatView
from dog_net.client import Client
from dog_net.client.events import ClientEvent, Link, LinkState, OtherTable, RequestRefused, Update
from dog_net.protocol.codes import Cause, Permission, SeatKind
from dog_net.protocol.requests import AnswerUndo, HandOver, Request, Undo
from dog_net.protocol.table_state import TableState
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.session.table_follower import TableFollower
from dog_tui.session.table_handle import TableHandle
from dog_tui.settings.model import Verbosity

_READ_AHEAD = 64  # Events.
_GONE_ALONE = (Cause.LEFT, Cause.REMOVED, Cause.REPLACED)
_PERSONAL = frozenset(
    {
        Permission.ACT,
        Permission.SIT,
        Permission.TAKE_BACK,
        Permission.TAKE_ADVICE,
        Permission.TAKE_SEAT,
        Permission.STAND_UP,
        Permission.RENAME,
    }
)


class SeatClient(Protocol):
    """What a session needs of a `Client`. A scenario, which has no host, brings its own."""

    @property
    def table(self) -> TableState: ...

    @property
    def key(self) -> str | None: ...

    @property
    def seconds_left(self) -> float | None: ...

    @property
    def in_flight(self) -> bool: ...

    @property
    def unanswered(self) -> Sequence[Request]: ...

    def act(self, action: Action, decision: int | None = None) -> None: ...

    def send(self, request: Request) -> None: ...

    async def close(self) -> None: ...

    async def __anext__(self) -> ClientEvent: ...


@dataclass(eq=False)
class LocalSeat:
    client: SeatClient
    follower: TableFollower
    untold_exchange: Exchanged | None = None
    unhandled: int = 0  # Events that were read ahead.

    @property
    def number(self) -> int | None:
        """None while this person only watches."""
        return self.follower.table.me

    @property
    def name(self) -> str:
        return self.follower.table.my_name

    @property
    def person(self) -> int:
        """The same for both hands of one person, and for no two people, whatever their names."""
        return self.follower.table.my_id

    @property
    def is_due(self) -> bool:
        """Whether the game waits for this seat, and no bot plays it."""
        view, bot_plays = self.follower.view, Permission.TAKE_BACK in self.follower.table.may
        return view is not None and view.seat in view.waiting_for and not bot_plays

    @property
    def busy(self) -> bool:
        return self.client.in_flight or self.unhandled > 0


@dataclass(frozen=True)
class SeatEvent:
    seat: LocalSeat
    event: ClientEvent


@dataclass(frozen=True)
class News:
    """From this program, and not from the table."""

    line: TextLine


class LocalSeats:
    def __init__(self, first: SeatClient, handle: TableHandle | None, catalog: Catalog) -> None:
        self._handle = handle
        clients = [first, *(handle.companions if handle else ())]
        self.all = [LocalSeat(client, TableFollower(client.table, catalog)) for client in clients]
        self.source = self.all[0]  # The seat whose events the story follows.
        self.public = self._public_follower() if len(self.all) > 1 else None
        self._queue: asyncio.Queue[SeatEvent | News | None] = asyncio.Queue(_READ_AHEAD)
        self._readers: list[asyncio.Task[None]] = []
        self._open_readers = 0
        self._last_mover: LocalSeat | None = None
        self.story: list[TextLine] = []  # Of this game. Everyone here may read it.

    @property
    def storyteller(self) -> TableFollower:
        return self.public or self.all[0].follower

    @property
    def has_others(self) -> bool:
        table, here = self.all[0].follower.table, [seat.name for seat in self.all]
        seated = (
            seat.name for seat in table.seats if seat.kind is SeatKind.PERSON and not seat.away
        )
        return any(name not in here for name in (*seated, *table.spectators))

    def table_for(self, holder: LocalSeat) -> TableState:
        """The holder's table, with the others' permissions and knocks."""
        table = holder.follower.table
        for other in (seat.follower.table for seat in self.all if seat is not holder):
            table = structs.replace(
                table,
                may=table.may | (other.may - _PERSONAL),
                is_owner=table.is_owner or other.is_owner,
                knocks=table.knocks or other.knocks,
                stand_in_for=table.stand_in_for or other.stand_in_for,
            )
        return table

    def send(self, request: Request, holder: LocalSeat) -> None:
        """Through the seat that may ask it. An undo is for whoever here has moved last."""
        last_mover = self._last_mover if isinstance(request, Undo) else None
        for seat in _senders_of(request, last_mover or holder, self.all):
            seat.client.send(request)

    def add(self, client: Client) -> LocalSeat:
        seat = LocalSeat(client, TableFollower(client.table, self.storyteller.catalog))
        seat.follower.verbosity = self.storyteller.verbosity
        self.all.append(seat)
        if self.public is None:
            # A new client's first update holds the whole game, which the new narrator needs.
            self.source = seat
            self.story = []  # It was told to one person, with that person's cards in it.
            self.public = self._public_follower()
            self.public.assume_rules_are_known()
            # Only what is told aloud counts as heard.
            first = self.all[0].follower
            self.public.past, first.past = first.past, self.public.past
        if self._readers:
            self._start_reading(seat)
        return seat

    def set_wording(self, catalog: Catalog, verbosity: Verbosity) -> None:
        for follower in (self.storyteller, *(seat.follower for seat in self.all)):
            follower.catalog, follower.verbosity = catalog, verbosity

    async def events(self) -> AsyncIterator[SeatEvent | News]:
        """Those of every seat, until all links are closed."""
        for seat in self.all:
            self._start_reading(seat)
        if self._handle:
            self._readers.append(asyncio.create_task(self._read_news(self._handle)))
        while self._open_readers:
            if (item := await self._queue.get()) is None:
                self._open_readers -= 1
            else:
                if isinstance(item, SeatEvent):
                    item.seat.unhandled -= 1
                yield item

    def handle(self, seat: LocalSeat, event: ClientEvent) -> list[TextLine] | None:
        """The lines for everyone at the terminal, or None if another seat's event tells it."""
        if seat not in self.all:
            return None
        lines = seat.follower.handle(event)
        if self.public is None:
            return lines
        if isinstance(event, Update):
            self._note(seat, event)
        if isinstance(event, Link) and event.state is LinkState.CLOSED:
            if event.cause in _GONE_ALONE and len(self.all) > 1:
                self._remove(seat)
                return None
        elif isinstance(event, RequestRefused | OtherTable):
            return lines
        if seat is not self.source:
            return None
        public_lines = self.public.handle(_as_spectator(event))
        return lines if isinstance(event, Link) else public_lines

    def as_told(self, event: ClientEvent) -> ClientEvent:
        """The event with no more in it than the story tells."""
        return _as_spectator(event) if self.public else event

    def close(self) -> None:
        for reader in self._readers:
            reader.cancel()

    def _note(self, seat: LocalSeat, update: Update) -> None:
        for event in update.events:
            if isinstance(event, Exchanged | RoundBegan):
                seat.untold_exchange = event if isinstance(event, Exchanged) else None
            elif isinstance(event, Played | Folded) and event.seat == seat.number:
                self._last_mover = self._last_mover if update.catch_up else seat

    def _public_follower(self) -> TableFollower:
        own = self.source.follower
        follower = TableFollower(structs.replace(own.table, me=None), own.catalog)
        follower.verbosity = own.verbosity
        return follower

    def _remove(self, seat: LocalSeat) -> None:
        self.all.remove(seat)
        self._last_mover = None
        if seat is self.source:
            self.source = self.all[0]

    def _start_reading(self, seat: LocalSeat) -> None:
        self._open_readers += 1
        self._readers.append(asyncio.create_task(self._read(seat)))

    async def _read(self, seat: LocalSeat) -> None:
        while (event := await anext(seat.client, None)) is not None:
            await self._put(seat, event)
        await self._queue.put(None)

    async def _read_news(self, handle: TableHandle) -> None:
        async for text in handle.news():
            await self._queue.put(News(TextLine(text, Tone.TABLE)))

    async def _put(self, seat: LocalSeat, event: ClientEvent) -> None:
        seat.unhandled += 1
        await self._queue.put(SeatEvent(seat, event))


def public_view(view: SeatView) -> SeatView:
    return view._replace(seat=None, hand=(), gift=None)


def _as_spectator(event: ClientEvent) -> ClientEvent:
    if not isinstance(event, Update):
        return event
    unseen = event.events[len(event.events) - event.missed :]
    return replace(
        event,
        table=structs.replace(event.table, me=None, may=frozenset(), watching_as=""),
        view=event.view and public_view(event.view),
        events=seen_by(None, event.events),
        missed=len(seen_by(None, unseen)),
    )


def _senders_of(
    request: Request, preferred: LocalSeat, seats: Sequence[LocalSeat]
) -> list[LocalSeat]:
    """One seat, except that the people here answer a take-back together."""
    allowed = [seat for seat in seats if request.permission in seat.follower.table.may]
    if isinstance(request, HandOver) and request.seat != preferred.number:
        allowed = [seat for seat in allowed if request.seat in seat.follower.table.stand_in_for]
    if isinstance(request, AnswerUndo) and allowed:
        return allowed
    if request.permission in _PERSONAL or preferred in allowed or not allowed:
        return [preferred]
    return allowed[:1]
