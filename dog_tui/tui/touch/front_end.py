"""Puts sheets in the place of the terminal's screens. Nothing else chooses between the two."""

import asyncio
from dataclasses import asdict
from functools import cache
from typing import Any

from dog_net.web.remote_page import RemotePage
from dog_tui.flows.front_end import Flow, Layout, Menu, MenuChanges, Pick
from dog_tui.language.catalog import Catalog, topic
from dog_tui.prompt import types as cmd
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.tui.app import DogApp
from dog_tui.tui.front_end import FullScreen
from dog_tui.tui.screens.dialogs import Answers, Dialog
from dog_tui.tui.screens.page import ChoiceScreen
from dog_tui.tui.screens.table.base import SittingScreen
from dog_tui.tui.screens.table.controller import TableController
from dog_tui.tui.touch.dialogs import ChoiceSheet, QuestionSheet
from dog_tui.tui.touch.game import GameSheet
from dog_tui.tui.touch.lobby import LobbySheet
from dog_tui.tui.touch.result import ResultSheet

_FOR_TERMINALS = ("ascii", "pace")  # Settings. The table's own pace is in its menu.


def make_touch_app(store: SettingsStore, flow: Flow, page: RemotePage) -> DogApp:
    store.settings = _TouchSettings(**asdict(store.settings))
    app = DogApp(store, flow, lambda app, flow: _TouchFrontEnd(app).run(flow))
    app.show_on(page)
    return app


class TouchCatalog(Catalog):
    """Where a sentence names a key, `touch.instead` has another."""

    def entry(self, key: str) -> Any:
        instead = topic(self.language, "touch")["instead"]
        return instead[key] if key in instead else super().entry(key)


class _TouchSettings(Settings):
    @property
    def catalog(self) -> Catalog:
        return _catalog(self.language)


_catalog = cache(TouchCatalog)


class _TouchFrontEnd(FullScreen):
    def screen_for(self, layout: Layout) -> type[ChoiceScreen]:
        return ChoiceSheet

    def controller(self) -> type[TableController]:
        return _TouchController

    def question_dialog(self, question: str, answers: Answers) -> Dialog:
        return QuestionSheet(question, answers)

    async def choose(self, menu: Menu, changes: MenuChanges | None = None) -> Pick | None:
        options = [option for option in menu.options if option.id not in _FOR_TERMINALS]
        return await super().choose(menu._replace(options=options), changes)

    async def ask(self, question: str, suggestion: str = "", *, secret: bool = False) -> str | None:
        assert self.app.phone
        answer: asyncio.Future[str | None] = asyncio.Future()
        self.app.phone.ask(question, answer.set_result, suggestion, secret)
        try:
            return (await asyncio.shield(answer) or "").strip() or None
        finally:
            self.app.phone.stop_asking()


class _TouchController(TableController):
    def screen_type(self) -> type[SittingScreen]:
        if self.session.view is None:
            return LobbySheet
        return ResultSheet if self.sitting.shows_result else GameSheet

    def question_dialog(self, question: str, answers: Answers) -> Dialog:
        return QuestionSheet(question, answers)

    def open_page(self, page: cmd.Page) -> None:
        match page:
            case cmd.Page.REPLAY if game := self.session.finished:
                from dog_tui.tui.touch.looking_back import ReplaySheet

                self.app.push_screen(ReplaySheet(game, self.session.seating))
            case cmd.Page.REVIEW if review := self.sitting.reviews.current:
                from dog_tui.tui.touch.looking_back import ReviewSheet

                self.app.push_screen(ReviewSheet(review))
            case _:
                super().open_page(page)
