"""Shows a session's results, and switches screens as its table moves on."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from textual.worker import Worker

from dog_engine.dogs import Trip
from dog_engine.events import Folded, Played
from dog_net.client.events import Update
from dog_net.protocol.codes import Cause, Stage
from dog_tui.flows.invitation_text import directions
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.review.shared_review import TableReviews
from dog_tui.prompt import types as cmd
from dog_tui.session.leaving import goodbye
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import (
    Exit,
    Open,
    QuestionKind,
    Result,
    SessionUpdate,
    SettingsChanged,
)
from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.board import recent_trips
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.screens.dialogs import Dialog, TableQuestionDialog
from dog_tui.tui.screens.table.background_review import BackgroundReview
from dog_tui.tui.screens.table.base import TableScreen
from dog_tui.tui.screens.table.game import GameScreen
from dog_tui.tui.screens.table.open_page import open_page

_MOST_LINES = 1500
_LINES_BEFORE_DEAL = 12


class TableController:
    def __init__(
        self,
        app: DogApp,
        session: PlayerSession,
        on_leave: Callable[[Exit], object] = lambda _: None,
    ) -> None:
        self.app, self.session = app, session
        self.lines: list[TextLine] = []
        self.old_lines = 0  # How many were there before my last card.
        self.cards_laid: list[Played | Folded] = []
        self.typed: list[str] = []
        self.wants_result = False
        self.screen: TableScreen | None = None
        self._on_leave = on_leave
        self._quits = False  # Whether leaving ends the program, instead of going to the title.
        self._is_closed = self._curtain_is_down = False
        self._closing: asyncio.Future[None] | None = None
        self._listener: Worker[None] | None = None
        self._marks: SeatMarks | None = None
        self.reviews = TableReviews(session)
        self._review = BackgroundReview(app, session, self.reviews)

    @property
    def marks(self) -> SeatMarks:
        session = self.session
        names = session.seating.names
        marks = SeatMarks(self.app.palette, session.table.rules, names, session.home_seat)
        if marks != self._marks:
            self._marks = marks  # One that is kept keeps what it has worked out.
        assert self._marks
        return self._marks

    @property
    def recent_trips(self) -> tuple[Trip, ...]:
        table = self.session.table
        return recent_trips(self.cards_laid, table.me, len(table.seats))

    def open(self) -> None:
        """The table's first event brings its screen."""
        self.app.parting_words = ""
        self.app.cleanup.push_async_callback(self._close)
        self._listener = self.app.run_worker(self._listen())
        self._follow_events_at_hand()

    def run(self, command: cmd.Command) -> None:
        self._apply(self.session.run(command))

    def run_line(self, line: str) -> None:
        result = self.session.run_line(line)
        self._quits = self._is_leaving(result) and not self.session.guide.is_aside
        self._apply(result, line)

    def quit(self) -> None:
        self._quits = not self.session.guide.is_aside
        self.run(cmd.LeaveTable())

    def tell(self, lines: Sequence[TextLine], typed: str = "") -> None:
        """Adds an answer to the story, and makes sure that it is seen from its start."""
        if lines:
            told = [TextLine(f"> {typed}", Tone.TYPED), *lines] if typed else list(lines)
            if self.lines[-len(told) :] != told:  # Saying it again would only push the rest away.
                self.add(told)
            if self.screen:
                self.screen.draw_attention(len(lines) + bool(typed))

    def show(self) -> None:
        if self._is_closed or not self.app.is_running:
            return
        self.session.shown_hues = self.app.palette.seat_hues
        self._follow_curtain()
        self._review.update(self.wants_result)
        wanted = self._screen_type()
        if type(self.screen) is not wanted and self._may_switch():
            self._switch_to(wanted(self))
        self.app.show_screens()
        title = (
            self.session.catalog("screens.game.window_title") if self.session.marks_turn else "Dog"
        )
        self.app.set_window_title(title)

    def _follow_curtain(self) -> None:
        """Forgets all that was private to whoever had the keyboard."""
        was_down, self._curtain_is_down = self._curtain_is_down, self.session.curtain is not None
        if self._curtain_is_down and not was_down:
            self.lines, self.old_lines = list(self.session.story), 0
            self.typed.clear()
            if self.screen:
                self.screen.prompt.forget()
            while isinstance(dialog := self.app.screen, Dialog):
                self.app.close_screen(dialog)

    def _screen_type(self) -> type[TableScreen]:
        if self.session.view is None:
            from dog_tui.tui.screens.table.lobby import LobbyScreen

            return LobbyScreen
        if self.wants_result and self.session.table.stage is Stage.OVER:
            from dog_tui.tui.screens.table.result import ResultScreen

            return ResultScreen
        return GameScreen

    def _may_switch(self) -> bool:
        """A replay or a page stays open when the next game begins. A dialog does not."""
        stack = self.app.screen_stack
        above = stack[stack.index(self.screen) + 1 :] if self.screen in stack else []
        return all(isinstance(screen, Dialog) for screen in above)

    def _switch_to(self, screen: TableScreen) -> None:
        before, self.screen = self.screen, screen
        if before:
            screen.prompt.set_line(before.prompt.value)
            self.app.close_screen(before, screen)
        else:
            self.app.push_screen(screen)

    async def _listen(self) -> None:
        async for event in self.session.events():
            self._follow(self.session.handle(event))
        if self.session.link.cause is Cause.MOVED:
            self._quits = False
            self._leave(Exit())

    def _follow_events_at_hand(self) -> None:
        for event in self.session.events_at_hand():
            self._follow(self.session.handle(event))

    def _follow(self, update: SessionUpdate) -> None:
        session, event, lines = self.session, update.event, list(update.lines)
        lines += [TextLine(problem, Tone.PROBLEM) for problem in self.app.take_problems()]
        if update.new_game:
            # What was said while waiting for the deal may still want an answer.
            self.lines = [
                line for line in self.lines[-_LINES_BEFORE_DEAL:] if line.tone is Tone.CHAT
            ]
            if self.screen and session.view and not self._may_switch():
                self.app.notify(session.catalog("screens.game.next_game"), markup=False)
            self.old_lines, self.cards_laid, self.wants_result = 0, [], False
        laid: list[Played | Folded] = []
        if isinstance(event, Update):
            laid = [each for each in event.events if isinstance(each, Played | Folded)]
            self.cards_laid = laid if event.catch_up else [*self.cards_laid[-20:], *laid]
            if not event.catch_up and any(each.seat == session.table.me for each in laid):
                self.old_lines = len(self.lines)
            if event.catch_up and event.view and (invitation := session.invitation):
                # A host who goes on with a saved game does not pass through the lobby.
                lines += [
                    TextLine(text, Tone.TABLE)
                    for text, _ in directions(session.catalog, invitation)
                ]
        self.add(lines)
        self.show()
        if self.screen:
            is_live = isinstance(event, Update) and not event.catch_up
            self.screen.react(lines, laid if is_live else [])
        if update.bell:
            self.app.bell()

    def add(self, lines: Sequence[TextLine]) -> None:
        dropped = max(0, len(self.lines) + len(lines) - _MOST_LINES)
        self.lines = [*self.lines, *lines][dropped:]
        self.old_lines = max(0, self.old_lines - dropped)

    def _apply(self, result: Result, typed: str = "") -> None:
        if result.keep_line and self.screen:
            self.screen.prompt.keep(typed)
        self._follow_events_at_hand()
        self.tell(result.lines, typed)
        match result.effect:
            case Exit() as chosen:
                self._leave(chosen)
            case Open(page):
                open_page(self, page)
            case SettingsChanged():
                self.app.apply_settings()
        if result.pending:
            self.app.run_worker(self._finish(result.pending, typed))
        question = self.session.question
        if question and question.kind is QuestionKind.LEAVE:
            answers = [(each.label, self._runner(each.command)) for each in question.answers]
            if not isinstance(self.app.screen, TableQuestionDialog):
                self.app.push_screen(TableQuestionDialog(question.text, answers))
        elif not self._is_closed:
            self._quits = False
        self.show()

    def _runner(self, command: cmd.Command | None) -> Callable[[], None]:
        return lambda: self.run(command) if command else None

    def _is_leaving(self, result: Result) -> bool:
        question = self.session.question
        return isinstance(result.effect, Exit) or bool(
            question and question.kind is QuestionKind.LEAVE
        )

    async def _finish(self, pending: Callable[[], Awaitable[Result]], typed: str) -> None:
        result = await pending()
        if not self._is_closed:
            self._apply(result, typed)

    def _leave(self, chosen: Exit) -> None:
        self._is_closed = True
        if self._listener:
            self._listener.cancel()
        self._review.stop()
        self.app.set_window_title("Dog")
        self._closing = asyncio.ensure_future(self._close_table(chosen))
        if self._quits and not chosen.goes_on:
            self.app.exit()
        elif self.screen:
            self.app.close_screen(self.screen)
            self._on_leave(chosen)

    async def _close(self) -> None:
        self._is_closed = True
        await (self._closing or self._close_table(Exit()))

    async def _close_table(self, chosen: Exit) -> None:
        self.session.close()
        if handle := self.session.table_handle:
            saved = await handle.close(abandon=chosen.abandon)
            self.app.parting_words = goodbye(self.session, saved) or ""
