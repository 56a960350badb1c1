"""The full screen as the front end of a flow.

A running flow has one screen on the stack, for its menus. Dialogs, pages and tables open over
that one. Each screen is imported when it is first needed.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from dog_tui.flows.front_end import Flow, Layout, Menu, MenuChanges, Pick
from dog_tui.tui.app import DogApp
from dog_tui.tui.screens.page import ChoiceScreen, MenuScreen, TextScreen
from dog_tui.tui.screens.title import TitleScreen

if TYPE_CHECKING:
    from textual.worker import Worker

    from dog_net.storage.finished_games import FinishedGame
    from dog_tui.history.ledger_text import LedgerPage
    from dog_tui.journey.adventure import Adventure, Call
    from dog_tui.language.catalog import Catalog
    from dog_tui.language.text_line import TextLine
    from dog_tui.session.player_session import PlayerSession
    from dog_tui.session.results import Exit
    from dog_tui.settings.model import SettingsStore
    from dog_tui.tui.screens.dialogs import Answers, Dialog
    from dog_tui.tui.screens.table.controller import TableController

T = TypeVar("T")


def make_app(store: SettingsStore, flow: Flow) -> DogApp:
    return DogApp(store, flow, lambda app, flow: FullScreen(app).run(flow))


class FullScreen:
    is_plain = is_script = False

    def __init__(self, app: DogApp) -> None:
        self.app = app
        self._screen: ChoiceScreen | None = None

    @property
    def store(self) -> SettingsStore:
        return self.app.store

    @property
    def catalog(self) -> Catalog:
        return self.app.catalog

    async def run(self, flow: Flow) -> None:
        await flow(self)
        if self._screen and self.app.return_code is None:
            self.app.close_screen(self._screen)

    async def choose(self, menu: Menu, changes: MenuChanges | None = None) -> Pick | None:
        answer: asyncio.Future[Pick | None] = asyncio.Future()
        screen = self._offer(menu, partial(_settle, answer))
        if changes is None:
            return await answer
        following: Worker[None] = self.app.run_worker(partial(_follow, screen, changes))
        try:
            return await answer
        finally:
            following.cancel()

    async def ask(self, question: str, suggestion: str = "", *, secret: bool = False) -> str | None:
        from dog_tui.tui.screens.dialogs import InputDialog

        lines: list[str] = []
        await self.app.visit(InputDialog(question, lines.append, suggestion, secret=secret))
        return lines[0] if lines else None

    async def agrees(self, question: str, yes: str) -> bool:
        agreed = asyncio.Event()
        answers = [(self.catalog("screens.back"), agreed.clear), (yes, agreed.set)]
        await self.app.visit(self.question_dialog(question, answers))
        return agreed.is_set()

    async def tell(self, *paragraphs: str, is_problem: bool = False) -> None:
        text = "\n\n".join(paragraphs)
        note = self._note(text)
        await self.choose(note._replace(intro=(), problems=[text]) if is_problem else note)

    def mention(self, text: str) -> None:
        if (screen := self._screen) and screen.is_waiting:
            screen.offer(self._note(text))

    async def wait(self, text: str, work: Callable[[], Awaitable[T]]) -> T | None:
        outcome: asyncio.Future[T | None] = asyncio.Future()

        async def run() -> None:
            await _painted(screen)
            try:
                _settle(outcome, await work())
            except Exception as error:
                outcome.set_exception(error)

        def call_off(_: object) -> None:
            working.cancel()
            _settle(outcome, None)

        working = asyncio.create_task(run())
        screen = self._offer(self._note(text), call_off, is_waiting=True)
        try:
            return await outcome
        finally:
            working.cancel()

    async def read(self, heading: str, lines: Sequence[TextLine]) -> None:
        await self.app.visit(TextScreen(heading, lambda _: lines))

    async def sit(self, session: PlayerSession) -> Exit:
        left: asyncio.Future[Exit] = asyncio.Future()
        self.controller()(self.app, session, partial(_settle, left)).open()
        return await left

    async def explore(self, adventure: Adventure) -> Call:
        from dog_tui.tui.screens.journey import JourneyScreen

        await self.app.visit(screen := JourneyScreen(adventure))
        return screen.call

    async def replay(self, game: FinishedGame) -> None:
        from dog_tui.tui.screens.replay import ReplayScreen

        await self.app.visit(ReplayScreen(game))

    async def review(self, game: FinishedGame, seat: int) -> None:
        from dog_tui.tui.screens.review import ReviewScreen

        await self.app.visit(ReviewScreen.of_kept_game(self.catalog, game, seat))

    async def ledger(self, page: LedgerPage, problems: Sequence[str]) -> None:
        from dog_tui.tui.drawing.ledger import fitted_ledger

        lines = partial(fitted_ledger, page, problems)
        await self.app.visit(TextScreen(self.catalog("ledger.title"), lines))

    def controller(self) -> type[TableController]:
        from dog_tui.tui.screens.table.controller import TableController

        return TableController

    def question_dialog(self, question: str, answers: Answers) -> Dialog:
        from dog_tui.tui.screens.dialogs import QuestionDialog

        return QuestionDialog(question, answers)

    def screen_for(self, layout: Layout) -> type[ChoiceScreen]:
        if layout is Layout.TILES:
            from dog_tui.tui.screens.tiles import TileScreen

            return TileScreen
        return TitleScreen if layout is Layout.TITLE else MenuScreen

    def _note(self, text: str) -> Menu:
        """Under the heading of the list that led to it."""
        screen = self._screen
        return Menu(screen.heading() if type(screen) is MenuScreen else "", (), [text])

    def _offer(
        self, menu: Menu, answer: Callable[[Pick | None], object], is_waiting: bool = False
    ) -> ChoiceScreen:
        """On the flow's screen if that has the right layout, and otherwise on a new one."""
        kind, before = self.screen_for(menu.layout), self._screen
        if before and before not in self.app.screen_stack:
            raise asyncio.CancelledError  # It has gone with the table that it was opened over.
        screen = self._screen = before if before and type(before) is kind else kind()
        screen.answer, screen.is_waiting = answer, is_waiting
        self.app.follow_settings()
        screen.offer(menu)
        if before is None:
            self.app.push_screen(screen)
        elif before is not screen:
            self.app.close_screen(before, screen)
        return screen


async def _follow(screen: ChoiceScreen, changes: MenuChanges) -> None:
    async with aclosing(changes):
        await _painted(screen)
        async for change in changes:
            if isinstance(change, Menu):
                # A cursor that the player has moved stays where it is.
                screen.offer(change, moves_cursor=screen.cursor == screen.offered.cursor)
            elif screen.is_active:
                screen.answer(change)


async def _painted(screen: ChoiceScreen) -> None:
    """Work may begin with imports, which would hold up the frame."""
    is_painted = asyncio.Event()
    screen.call_after_refresh(is_painted.set)
    await is_painted.wait()


def _settle(future: asyncio.Future[Any], result: object) -> None:
    """The first answer counts. A screen may give another before the flow has replaced it."""
    if not future.done():
        future.set_result(result)
