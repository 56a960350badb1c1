"""Shows a session's results, opens its pages, and switches screens as its table moves on."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.worker import Worker

from dog_net.client.events import Update
from dog_net.protocol.codes import Cause, Stage
from dog_tui.flows.invitation_text import directions
from dog_tui.flows.pages import show_ledger
from dog_tui.flows.settings import edit_settings
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.review.shared_review import SharedReview
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import (
    Exit,
    Open,
    Question,
    Result,
    SessionUpdate,
    SettingsChanged,
)
from dog_tui.session.table_commands import leave
from dog_tui.tui.app import DogApp
from dog_tui.tui.screens.dialogs import Answers, Dialog, TableQuestionDialog
from dog_tui.tui.screens.table.base import SittingScreen
from dog_tui.tui.screens.table.game import GameScreen
from dog_tui.tui.screens.table.sitting import Sitting

_SECONDS_BEFORE_REVIEW = 1.0  # Whoever goes straight on to a rematch does not start one.
_SECONDS_TO_CALL_BACK = 3600.0


class TableController:
    def __init__(
        self,
        app: DogApp,
        session: PlayerSession,
        on_leave: Callable[[Exit], object] = lambda _: None,
    ) -> None:
        self.app, self.session = app, session
        self.sitting = Sitting(app, session, self._apply)
        self.screen: SittingScreen | None = None
        self._on_leave = on_leave
        self._is_closed = self._curtain_is_down = False
        self._awaits_phones = self._calls_back = False
        self._closing: asyncio.Future[None] | None = None
        self._listener: Worker[None] | None = None
        self._leave_question: Question | None = None
        self._leave_dialog: Dialog | None = None
        self._review = _BackgroundReview(self.sitting)

    def open(self) -> None:
        """The table's first event brings its screen."""
        self.app.parting_words = ""
        self.app.closers.add(self._close)
        self._listener = self.app.run_worker(self._listen())
        self._follow_events_at_hand()

    def _tell(self, lines: Sequence[TextLine], typed: str = "") -> None:
        """Adds an answer to the story, and makes sure that it is seen from its start."""
        if lines:
            told = [TextLine(f"> {typed}", Tone.TYPED), *lines] if typed else list(lines)
            # Saying it again would only push the rest away.
            if self.sitting.lines[-len(told) :] != told:
                self.sitting.add(told)
            if self.screen:
                self.screen.draw_attention(len(lines) + bool(typed))

    def _show(self) -> None:
        if self._is_closed or not self.app.is_running:
            return
        self.session.shown_hues = self.app.palette.seat_hues
        self._follow_curtain()
        self._follow_leaving()
        self._review.update(self.sitting.wants_result)
        wanted = self.screen_type()
        if type(self.screen) is not wanted and self._may_switch():
            self._switch_to(wanted(self.sitting))
        self._call_back(
            type(self.screen) is not wanted and self.session.table.stage is Stage.PLAYING
        )
        self._follow_phones()
        self.app.show_screens()
        title = (
            self.session.catalog("screens.game.window_title") if self.session.marks_turn else "Dog"
        )
        self.app.set_window_title(title)

    def _follow_curtain(self) -> None:
        """Forgets all that was private to whoever had the keyboard."""
        was_down, self._curtain_is_down = self._curtain_is_down, self.session.curtain is not None
        if self._curtain_is_down and not was_down:
            self.sitting.forget_what_is_private()
            if self.screen:
                self.screen.forget_typing()
            self.app.close_dialogs()

    def _call_back(self, is_missed: bool) -> None:
        """Whoever is still in the coach or a replay holds the next game up, so this stays."""
        was_missed, self._calls_back = self._calls_back, is_missed
        if is_missed and not was_missed:
            text = self.session.catalog("screens.game.next_game")
            self.app.notify(text, timeout=_SECONDS_TO_CALL_BACK, markup=False)
        elif was_missed and not is_missed:
            self.app.clear_notifications()

    def _follow_phones(self) -> None:
        """Shows the code while phones are awaited, and again after each one's knock."""
        session, invitation = self.session, self.session.invitation
        is_free = not (session.question or session.busy)
        is_due = bool(is_free and invitation and invitation.link and invitation.awaits_phones)
        was_due, self._awaits_phones = self._awaits_phones, is_due
        if is_due and not was_due and self._may_switch():
            self._show_join_code()

    def _show_join_code(self) -> None:
        from dog_tui.tui.screens.table.join_code import show_join_code

        show_join_code(self.sitting)

    def screen_type(self) -> type[SittingScreen]:
        shows_result = self.sitting.shows_result
        if self.session.is_shared_table:
            from dog_tui.tui.screens.table import shared_table

            if self.session.view is None:
                return shared_table.SharedLobbyScreen
            return (
                shared_table.SharedResultScreen if shows_result else shared_table.SharedGameScreen
            )
        if self.session.view is None:
            from dog_tui.tui.screens.table.lobby import LobbyScreen

            return LobbyScreen
        if shows_result:
            from dog_tui.tui.screens.table.result import ResultScreen

            return ResultScreen
        return GameScreen

    def _may_switch(self) -> bool:
        """A replay or a page stays open when the next game begins. A dialog does not."""
        stack = self.app.screen_stack
        above = stack[stack.index(self.screen) + 1 :] if self.screen in stack else []
        return all(isinstance(screen, Dialog) for screen in above)

    def _switch_to(self, screen: SittingScreen) -> None:
        before, self.screen = self.screen, screen
        if before:
            screen.take_typing_from(before)
            self.app.close_screen(before, screen)
        else:
            self.app.push_screen(screen)

    async def _listen(self) -> None:
        async for event in self.session.events():
            self._follow(self.session.handle(event))
        if self.session.link.cause is Cause.MOVED:
            self._leave(Exit())

    def _follow_events_at_hand(self) -> None:
        for event in self.session.events_at_hand():
            self._follow(self.session.handle(event))

    def _follow(self, update: SessionUpdate) -> None:
        session, event, lines = self.session, update.event, list(update.lines)
        lines += [TextLine(problem, Tone.PROBLEM) for problem in self.app.take_problems()]
        if isinstance(event, Update) and event.catch_up and event.view:
            # A host who goes on with a saved game does not pass through the lobby.
            lines += [TextLine(text, Tone.TABLE) for text in _directions(session)]
        laid = self.sitting.follow(update)
        self.sitting.add(lines)
        self._show()
        if self.screen:
            self.screen.react(lines, laid)
            for bubble in update.bubbles:
                self.screen.show_bubble(*bubble)
        if update.bell:
            self.app.bell()

    def _apply(self, result: Result, typed: str = "") -> None:
        if result.keep_line and self.screen:
            self.screen.keep_line(typed)
        if typed and self.screen:
            self.screen.offer_remark()
        self._follow_events_at_hand()
        self._tell(result.lines, typed)
        match result.effect:
            case Exit() as chosen:
                self._leave(chosen)
            case Open(page):
                self.open_page(page)
            case SettingsChanged():
                self.app.apply_settings()
        if result.pending:
            self.app.run_worker(self._finish(result.pending, typed))
        self._show()

    def open_page(self, page: cmd.Page) -> None:
        app, sitting, session = self.app, self.sitting, self.session
        catalog, game = session.catalog, session.finished
        match page:
            case cmd.Page.HELP if self.screen:
                self.screen.action_help()
            case cmd.Page.LOG if self.screen:
                self.screen.open_text(catalog("screens.game.story"), sitting.lines, from_end=True)
            case cmd.Page.SETTINGS:
                app.open(lambda front: edit_settings(front, sitting.run))
            case cmd.Page.HOUSE_RULES if self.screen:
                rows = partial(menus.house_rules_menu, session)
                self.screen.open_menu(catalog("menus.house_rules"), rows)
            case cmd.Page.INVITATION:
                self._tell([TextLine(text) for text in _directions(session)])
                if session.invitation and session.invitation.link:
                    self._show_join_code()
            case cmd.Page.LEDGER:
                app.open(show_ledger)
            case cmd.Page.RESULT | cmd.Page.STATISTICS:
                sitting.wants_result, sitting.wants_figures = True, page is cmd.Page.STATISTICS
            case cmd.Page.REPLAY if game:
                from dog_tui.tui.screens.replay import ReplayScreen

                app.push_screen(ReplayScreen(game, session.seating))
            case cmd.Page.REVIEW if review := sitting.reviews.current:
                from dog_tui.tui.screens.review import ReviewScreen

                app.push_screen(ReviewScreen(review))

    def _follow_leaving(self) -> None:
        """The dialog lasts as long as its question, which somebody else's may displace."""
        question = self.session.question if self.sitting.asks_to_leave else None
        before, self._leave_question = self._leave_question, question
        if question is before:
            return
        if self._leave_dialog:
            self.app.close_screen(self._leave_dialog)
        if question:
            answers = [(each.label, self._runner(each.command)) for each in question.answers]
            self._leave_dialog = self.question_dialog(question.text, answers)
            self.app.push_screen(self._leave_dialog)
        else:
            self.sitting.quits = False

    def question_dialog(self, question: str, answers: Answers) -> Dialog:
        return TableQuestionDialog(question, answers)

    def _runner(self, command: cmd.Command | None) -> Callable[[], None]:
        return lambda: self.sitting.run(command) if command else None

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
        if self.sitting.quits and not chosen.goes_on:
            self.app.exit()
        elif self.screen:
            self.app.close_screen(self.screen)
            self._on_leave(chosen)

    async def _close(self) -> None:
        self._is_closed = True
        await (self._closing or self._close_table(Exit()))

    async def _close_table(self, chosen: Exit) -> None:
        self.session.close()
        if way_back := await leave(self.session, chosen):
            self.app.parting_words = way_back
        self.app.closers.discard(self._close)


def _directions(session: PlayerSession) -> list[str]:
    invitation = session.invitation
    return [text for text, _ in directions(session.catalog, invitation)] if invitation else []


class _BackgroundReview:
    """Runs a finished game's review unasked, from the first look at the result to the next game."""

    def __init__(self, sitting: Sitting) -> None:
        self._app, self._session, self._reviews = sitting.app, sitting.session, sitting.reviews
        self._review: SharedReview | None = None
        self._worker: Worker[None] | None = None

    def update(self, shows_result: bool) -> None:
        # Hosted guests all run on the host's machine, so their reviews wait to be asked for.
        is_wanted = self._session.has_ledger and (shows_result or self._review is not None)
        review = self._reviews.current if is_wanted else None
        if review is not self._review:
            self.stop()
            self._review = review
            if review:
                self._worker = self._app.run_worker(self._follow)

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _follow(self) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_REVIEW)
        if self._review:
            await self._review.follow(self._app.show_screens)
