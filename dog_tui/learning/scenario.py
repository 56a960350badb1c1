"""A scenario: a set position, its deals, its rivals, a goal and a guide, for one player.

A chapter of the tutorial, a puzzle, a retried mistake and a stop of the journey are scenarios.
Each is played by the ordinary session on the ordinary screens. The real rules run here in the
player's own process, since there is nobody to host for: so nothing is saved, and no game ever
reaches the ledger. The entries made so far are all that it takes to go on with one.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from random import Random

from dog_engine.actions import Action, Give, Play, Shuffle
from dog_engine.cards import Cards
from dog_engine.events import Event, RoundBegan, seen_by
from dog_engine.game import Game, Phase
from dog_engine.illegal_move import IllegalMove
from dog_engine.notation import action_text
from dog_engine.record import Acted, Entry, Moment, apply_entry, shuffled
from dog_engine.view import SeatView, board_after, view_of
from dog_net.client.events import ClientEvent, RequestRefused, Update
from dog_net.protocol.codes import Denial, Permission, SeatKind, Stage
from dog_net.protocol.requests import Act, HandOver, Hurry, Request, TakeBack, Undo
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.session.guide import Briefing, Guide, OwnVerb
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Exit, Result
from dog_tui.settings.model import SettingsStore
from dog_tui.story.past import Past

_NO_TABLE_ID = "0" * 16


class Scenario(Guide):
    """A subclass says what its rivals do, when it is over, and what the player is told."""

    UNDO = cmd.Send(Undo())
    lends_seat = False  # Whether `autoplay` may have `rival_action` play for the player.

    def __init__(self, store: SettingsStore, seating: Seating, opening: Game) -> None:
        super().__init__()
        assert seating.me is not None
        self.store, self.seating, self.me = store, seating, seating.me
        self.opening = opening
        self.moments: list[Moment] = []
        self.pace: float | None = None  # Seconds a rival's card, if not those of the settings.
        self.past: Past | None = None  # Without one, the story is the same every time.
        self._link = _Link(self._table_state, self._act, self._lend_seat)
        self._is_lent = False
        self._untold: list[TextLine] = []
        self._work: asyncio.Task[None] | None = None

    # For subclasses to fill in.

    @property
    def briefing(self) -> Briefing:
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        """Whether nobody is to move any more."""
        raise NotImplementedError

    async def rival_action(self, view: SeatView) -> Action:
        raise NotImplementedError

    def shuffle(self) -> Shuffle:
        return shuffled(self.game, Random())

    def follow(self, moment: Moment) -> None:
        """Takes note of an entry that has just been made."""

    def words(self, update: Update, narrated: list[TextLine]) -> list[TextLine]:
        return narrated

    # For everyone.

    @property
    def catalog(self) -> Catalog:
        return self.store.settings.catalog

    @property
    def game(self) -> Game:
        return self.moments[-1].after if self.moments else self.opening

    @property
    def view(self) -> SeatView:
        return view_of(self._game_shown(), self.me)

    def session(self) -> PlayerSession:
        """Seats the player. Closing the session closes the scenario."""
        self.retell()
        return PlayerSession(self._link, self.store, guide=self, past=self.past)

    def take_events(self) -> list[ClientEvent]:
        return self._link.take_all()

    def tell(self, event: ClientEvent, narrated: list[TextLine]) -> list[TextLine]:
        if isinstance(event, Update):
            untold, self._untold = self._untold, []
            return [*untold, *self.words(event, narrated)]
        if isinstance(event, RequestRefused) and not isinstance(event.request, Act):
            return [TextLine(self.catalog("scenario.not_here"), Tone.PROBLEM)]
        return narrated

    def close(self) -> None:
        self._stop_work()
        super().close()

    # For subclasses to use.

    def enter(self, entry: Entry) -> None:
        """Makes an entry without telling of it. Raises `IllegalMove`."""
        after, events = apply_entry(self.game, entry)
        self.moments.append(Moment(self.game, entry, after, events))
        self.follow(self.moments[-1])

    def say(self, lines: Iterable[TextLine]) -> None:
        """They are told with the next update."""
        self._untold += lines

    def retell(self) -> None:
        """Shows the game afresh, as at the start or after going back."""
        history = [event for moment in self.moments for event in moment.events]
        self._send(history, catch_up=True)

    def think_over(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """Has the player wait for something slow, and then shows how things stand."""

        async def run() -> None:
            try:
                await work()
            finally:
                self._link.is_thinking, self._work = False, None
            self._send(())

        self._link.is_thinking, self._work = True, asyncio.create_task(run())

    def take_back(self) -> bool:
        """Goes back to before my last action, without telling of it. False if I have made none."""
        entries = [moment.entry for moment in self.moments]
        mine = [at for at, e in enumerate(entries) if isinstance(e, Acted) and e.seat == self.me]
        del self.moments[mine[-1] if mine else len(entries) :]
        return bool(mine)

    def verb(
        self, name: str, run: Callable[[], Result], *replaces: cmd.Command, listed: bool = True
    ) -> OwnVerb:
        """Its words are those of `scenario.verb.NAME`."""
        words = self.catalog.entry(f"scenario.verb.{name}")
        return OwnVerb(name, run, words["label"], words.get("typed", ()), replaces, listed)

    def go_on(self) -> Result:
        return Result(effect=Exit(goes_on=True))

    def leave(self) -> Result:
        return Result(effect=Exit())

    def _act(self, action: Action, decision: int | None) -> None:
        request = Act(game=1, decision=self.game.decision, action=action_text(action))
        if self.is_over or decision not in (None, self.game.decision):
            self._link.put(RequestRefused(request, Denial.STALE))
            return
        try:
            self._make(Acted(self.me, action))
        except IllegalMove as illegal:
            self._link.put(RequestRefused(request, illegal.reason))

    def _lend_seat(self, on: bool) -> None:
        self._is_lent = on
        self._send(())

    def _make(self, entry: Entry) -> None:
        self.enter(entry)
        self._send(self.moments[-1].events)

    def _send(self, events: Sequence[Event], catch_up: bool = False) -> None:
        view, seen = self.view, seen_by(self.me, events)
        if view.round < self.game.round:
            seen = tuple(takewhile(lambda event: not _begins(event, self.game.round), seen))
        if self.me in self.game.waiting_for:
            self._link.hurried.clear()
        self._link.put(Update(self._table_state(), view, seen, catch_up))
        if not self._link.is_thinking:
            self._stop_work()
            if not self.is_over and (self._is_lent or self.game.waiting_for != (self.me,)):
                self._work = asyncio.create_task(self._next_entry())

    async def _next_entry(self) -> None:
        """The deal, or a rival's turn. Gifts come at once, and cards at the player's pace."""
        game, began = self.game, time.monotonic()
        entry: Entry
        if game.phase is Phase.SHUFFLE:
            entry = self.shuffle()
        else:
            seat = next(seat for seat in game.waiting_for if seat != self.me or self._is_lent)
            entry = Acted(seat, await self.rival_action(view_of(game, seat)))
            if game.phase is Phase.PLAY:
                with suppress(TimeoutError):
                    async with asyncio.timeout(began + self._pace - time.monotonic()):
                        await self._link.hurried.wait()
        self._work = None
        self._make(entry)

    @property
    def _pace(self) -> float:
        return self.store.settings.pace if self.pace is None else self.pace

    def _stop_work(self) -> None:
        if self._work:
            self._work.cancel()
            self._work = None

    def _game_shown(self) -> Game:
        """Once it is over, the turn passes to nobody else and no new round begins."""
        game = self.game
        if self.moments and (game.phase is Phase.SHUFFLE or self.is_over):
            before = self.moments[-1].before
            if game.round > before.round:
                hands: tuple[Cards, ...] = ((),) * game.rules.seats
                game = game._replace(
                    hands=hands, phase=Phase.PLAY, round=before.round, leader=before.leader
                )._replace(turn=before.turn)
            if self.is_over and game.phase is Phase.PLAY:
                game = game._replace(turn=self.me)
        return game

    def _table_state(self) -> TableState:
        seating, rules = self.seating, self.opening.rules
        is_lent = self._is_lent and not self.is_over
        seats = tuple(
            Seat(
                SeatKind.BOT if seat in seating.bots else SeatKind.PERSON,
                name,
                letter,
                stand_in=is_lent and seat == self.me,
            )
            for seat, (name, letter) in enumerate(zip(seating.names, seating.letters, strict=True))
        )
        may_act = not self.is_over and self.game.phase is not Phase.SHUFFLE
        may = {Permission.ACT, Permission.HURRY} if may_act else set()
        if is_lent:
            may = may - {Permission.ACT} | {Permission.TAKE_BACK}
        elif self.lends_seat and not self.is_over:
            may.add(Permission.HAND_OVER)
        return TableState(
            id=_NO_TABLE_ID,
            name="",
            stage=Stage.OVER if self.game.winners else Stage.PLAYING,
            game=1,
            seats=seats,
            house=rules.house,
            teams=rules.teams,
            pace=self._pace,
            may=frozenset(may),
            me=self.me,
        )


class _Link:
    """The session's `SeatClient`. With no host to ask, it takes only what concerns the seat."""

    key = seconds_left = None
    unanswered = ()

    def __init__(
        self,
        table: Callable[[], TableState],
        act: Callable[[Action, int | None], None],
        lend_seat: Callable[[bool], None],
    ) -> None:
        self._table, self._act, self._lend_seat = table, act, lend_seat
        self._events: asyncio.Queue[ClientEvent] = asyncio.Queue()
        self.put = self._events.put_nowait
        self.is_thinking = False
        self.hurried = asyncio.Event()

    @property
    def table(self) -> TableState:
        return self._table()

    @property
    def in_flight(self) -> bool:
        return self.is_thinking or not self._events.empty()

    def act(self, action: Action, decision: int | None = None) -> None:
        self._act(action, decision)

    def send(self, request: Request) -> None:
        if isinstance(request, Hurry):
            self.hurried.set()
        elif isinstance(request, HandOver | TakeBack) and request.permission in self.table.may:
            self._lend_seat(isinstance(request, HandOver))
        else:
            self.put(RequestRefused(request, Denial.NOT_NOW))

    def take_all(self) -> list[ClientEvent]:
        return [self._events.get_nowait() for _ in range(self._events.qsize())]

    async def close(self) -> None:
        pass

    async def __anext__(self) -> ClientEvent:
        return await self._events.get()


def _begins(event: Event, number: int) -> bool:
    return isinstance(event, RoundBegan) and event.round == number


def is_same_move(view: SeatView, one: Action, other: Action) -> bool:
    """A 7 can reach one result in several orders."""
    cards = {action.card if isinstance(action, Play | Give) else None for action in (one, other)}
    return len(cards) == 1 and board_after(view, one) == board_after(view, other)
