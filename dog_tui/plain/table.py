"""Plays at one table: prints what happens, and runs what is typed."""

import asyncio
import time
from enum import Enum, auto
from typing import Any

from dog_net.client.events import LinkState
from dog_net.protocol.codes import Cause, Permission, SeatKind, Stage
from dog_net.protocol.requests import Begin, Hurry, Rematch
from dog_tui.flows.front_end import FrontEnd
from dog_tui.flows.pages import show_ledger
from dog_tui.plain import piped_input
from dog_tui.plain.announcer import Announcer
from dog_tui.plain.console import Console
from dog_tui.plain.pages import show_settings, tell_game, tell_statistics
from dog_tui.plain.review import TableReview
from dog_tui.prompt.answers import topics
from dog_tui.prompt.types import Answer, Choose, LiftCurtain, Page, PassKeyboard, Send
from dog_tui.prompt.verbs import verb_help
from dog_tui.session.local_seats import News, SeatEvent
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Effect, Exit, Open, QuestionKind
from dog_tui.session.table_commands import leave
from dog_tui.session.table_handle import LaunchError

LOBBY_TIMEOUT = 30.0  # Seconds that a piped `auto` waits for one more guest.
_LOG_LINES = 40
_KEY_REPEAT = 0.7  # Seconds within which a held key repeats, even the first time.


class ExitReason(Enum):
    LEFT = auto()
    DONE = auto()  # A script has more moves, and the game is over.
    CUT_OFF = auto()  # The table closed, or sent me away, before the game's end.


class PlainTable:
    def __init__(self, console: Console, session: PlayerSession, front: FrontEnd) -> None:
        self._front = front
        self._last_line_at = 0.0
        self.exit = Exit()  # How the player has chosen to leave.
        self._console, self._session = console, session
        session.play_line_by_line()
        self._announcer = Announcer(console, session)
        self._review = TableReview(console, session, front)
        if console.interactive:
            topics.prepare()  # No preview here sees a question coming.

    async def run(self) -> ExitReason:
        """Raises `EndOfInput`, or `LaunchError` for a script that cannot go on."""
        stream = self._session.events()
        next_event = asyncio.ensure_future(anext(stream, None))
        try:
            await asyncio.wait([next_event])
            while True:
                while next_event.done():
                    if (event := next_event.result()) is None:
                        return self._lost()
                    self._handle(event)
                    next_event = asyncio.ensure_future(anext(stream, None))
                    await asyncio.wait([next_event], timeout=0)  # A burst is told as one.
                self._announcer.announce()
                self._review.follow()
                if await self._review.holds_lines(until=next_event):
                    continue
                if not self._has_line():
                    await self._wait(next_event)
                # A person's line comes first, to be parsed as of what the screen showed.
                due = self._has_line() and (self._console.interactive or not next_event.done())
                if due and (reason := await self._take_line()):
                    return reason
        finally:
            next_event.cancel()
            self._review.close()
            self._session.close()

    async def leave(self) -> None:
        console, session = self._console, self._session
        if session.table_handle is None:
            return
        if way_back := await leave(session, self.exit):
            console.say(way_back)
        if winners := self._announcer.winners:
            if console.latest != winners:
                console.say_exactly(winners)
        elif (
            not way_back
            and session.table.stage is Stage.PLAYING
            and session.link.state is not LinkState.CLOSED
        ):
            key = "abandoned" if self.exit.abandon else "left"
            console.say(console.catalog(f"plain.goodbye.{key}"))

    def _handle(self, event: SeatEvent | News) -> None:
        update = self._session.handle(event)
        self._console.tell(update.lines)
        if update.bell:
            self._console.ring()

    def _lost(self) -> ExitReason:
        session = self._session
        if session.link.cause is Cause.MOVED:
            return ExitReason.LEFT
        self._announcer.announce()
        no_game_came = piped_input.awaits_next_game(session) and not self._console.interactive
        return (
            ExitReason.CUT_OFF
            if no_game_came or session.table.stage is Stage.PLAYING
            else ExitReason.LEFT
        )

    def _has_line(self) -> bool:
        line = self._console.upcoming()
        return line.done() and (
            self._console.interactive
            or self._review.understands(line.result())
            or piped_input.is_due(line.result(), self._session)
        )

    async def _wait(self, next_event: asyncio.Future[Any]) -> None:
        console, session = self._console, self._session
        line = console.upcoming()
        if not line.done():
            if piped_input.wants_input(session) or session.question:
                console.prompt()
            await asyncio.wait([next_event, line], return_when=asyncio.FIRST_COMPLETED)
        elif self._may_deal(line.result() or ""):
            if any(seat.kind is SeatKind.EMPTY for seat in session.table.seats):
                waiting = console.catalog("plain.lobby.auto", seconds=LOBBY_TIMEOUT)
                if console.latest != waiting:
                    console.say_exactly(waiting)
                await asyncio.wait([next_event], timeout=LOBBY_TIMEOUT)
            if not next_event.done():
                session.run(Send(Begin()))
        else:
            if piped_input.awaits_next_game(session):
                self._ask_for_next_game()
            await asyncio.wait([next_event])

    def _ask_for_next_game(self) -> None:
        console, session = self._console, self._session
        if Permission.REMATCH in session.table.may and not session.busy:
            session.run(Send(Rematch()))
        elif console.latest != (waiting := console.catalog("launch.headless.next_game")):
            console.say_exactly(waiting)

    def _may_deal(self, line: str) -> bool:
        """A script of moves has no `start` in it."""
        session = self._session
        return (
            Permission.BEGIN in session.table.may
            and not session.busy
            and piped_input.verb_of(line, session) == "auto"
        )

    async def _take_line(self) -> ExitReason | None:
        console, session = self._console, self._session
        upcoming = console.upcoming().result()
        if self._review.understands(upcoming):
            self._review.run(console.take())
            return None
        scripted_move = (
            upcoming and not console.interactive and piped_input.is_for_my_turn(upcoming, session)
        )
        if scripted_move and session.finished:
            return ExitReason.DONE
        is_auto = scripted_move and piped_input.verb_of(upcoming or "", session) == "auto"
        if is_auto and not session.table.hints:  # A script does not read refusals, and asks again.
            raise LaunchError(console.catalog("evening.hints.no_auto"))
        if scripted_move and (name := session.passed_over) and self._plays_a_card(upcoming):
            session.run(PassKeyboard(name))
            return None
        if scripted_move and session.curtain:  # A script has nobody to hide from.
            console.tell(session.run(LiftCurtain()).lines)
            return None
        line = console.take()
        before, self._last_line_at = self._last_line_at, time.monotonic()
        if (session.curtain or session.remark) and not line:
            if self._last_line_at - before > _KEY_REPEAT or not console.interactive:
                console.tell(session.run(Answer(True) if session.remark else LiftCurtain()).lines)
            return None
        if not line and (ending := session.guide.ending) and len(ending.verbs) == 1:
            return await self._show_effect(session.run(Answer(True)).effect)
        if not line:
            self._take_empty_line(is_fresh=self._last_line_at - before > _KEY_REPEAT)
            return None
        result = await session.submit(line)
        if self._script_leaves_between_games():
            result = session.run(Answer(True))
        console.tell(result.lines)
        self._announcer.repeat_question()
        return await self._show_effect(result.effect)

    def _take_empty_line(self, is_fresh: bool) -> None:
        """A fresh Enter does the only thing there is. It is never a yes, and no script's order."""
        session, draft = self._session, self._session.draft
        if is_fresh and self._console.interactive and not session.question:
            if draft and draft.only_action:
                self._console.tell(session.run(Choose(draft.only_action)).lines)
                return
            if session.can_hurry:
                session.run(Send(Hurry()))
        self._announcer.repeat()

    def _plays_a_card(self, line: str | None) -> bool:
        """Unlike `inventory` or `moves`, it is of no use to someone who is not to move."""
        return piped_input.verb_of(line or "", self._session) in (None, "auto", "hint")

    def _script_leaves_between_games(self) -> bool:
        """A script cannot know who else is still there, so it expects no question."""
        session, question = self._session, self._session.question
        leaving = question is not None and question.kind is QuestionKind.LEAVE
        return (
            leaving and not self._console.interactive and session.table.stage is not Stage.PLAYING
        )

    async def _show_effect(self, effect: Effect | None) -> ExitReason | None:
        match effect:
            case Exit():
                self.exit = effect
                return ExitReason.LEFT
            case Open(page):
                await self._show_page(page)
        return None

    async def _show_page(self, page: Page) -> None:
        console, session, game = self._console, self._session, self._session.finished
        match page:
            case Page.HELP if (briefing := session.guide.briefing) and briefing.help:
                console.say(*briefing.help)
            case Page.HELP:
                stage = session.table.stage
                if stage is Stage.PLAYING:
                    console.say(*console.catalog.entry("plain.help.moves"))
                console.say(*verb_help(console.catalog, stage))
            case Page.LOG:
                console.say(*(line.text for line in session.story[-_LOG_LINES:]))
            case Page.SETTINGS:
                show_settings(console)
                console.say(console.catalog("plain.settings.at_table"))
            case Page.INVITATION:
                self._announcer.invitation()
            case Page.LEDGER if session.table_handle:
                await show_ledger(self._front)
            case Page.STATISTICS if game:
                tell_statistics(console, session.seating, game)
            case Page.REPLAY if game:
                tell_game(console, game)
            case Page.REVIEW if game:
                self._review.open()
