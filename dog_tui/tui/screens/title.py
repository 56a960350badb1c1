"""The title screen."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from dog_tui.flows.api import StartMode
from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.drawing.title_picture import draw_title_picture
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.picture import Picture
from dog_tui.tui.widgets.status_bar import StatusBar, badge

_ENTRIES = {
    "learn": StartMode.LEARN,  # A newcomer begins here, one key from a game.
    "solo": StartMode.SOLO,
    "together": StartMode.SOLO,
    "host": StartMode.HOST,
    "join": StartMode.JOIN,
    "resume": StartMode.RESUME,
    "practice": StartMode.PRACTICE,
    "replay": StartMode.REPLAY,
    "ledger": StartMode.LEDGER,
}
_NEED_A_NAME = ("solo", "together", "host", "join")


class TitleScreen(MenuScreen):
    is_home = True
    # One step back too many must not end the game.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,backspace", "stay", show=False)]

    def __init__(self, start: Callable[[StartMode, Sequence[str]], object]) -> None:
        """`start` also takes the names of the other people at this terminal."""
        super().__init__()
        self._start = start

    def compose_page(self) -> Widget:
        menu = Vertical(super().compose_page(), id="title-menu")
        return Horizontal(Picture(self._draw_picture, id="logo"), menu, id="title")

    def on_mount(self) -> None:
        self.problems = self.app.take_problems()
        self.menu.show(self.items())
        if self.app.settings.tutorial_offered:
            self.menu.point_at("solo")
        if StartMode.RESUME in self.app.launcher.offers:
            self._point_at_a_saved_game()

    def items(self) -> list[MenuItem]:
        offers = self.app.launcher.offers
        actions: dict[str, Callable[[], object]] = {
            key: partial(self._go, key) for key, mode in _ENTRIES.items() if mode in offers
        }
        actions |= {"rules": self._show_rules, "settings": self._show_settings, "quit": self.close}
        return [
            MenuItem(key, self.catalog(f"screens.title.{key}"), select, about=self._about(key))
            for key, select in actions.items()
        ]

    def show(self) -> None:
        super().show()
        self.query_one(StatusBar).show(badge("DOG"), self.catalog("screens.title.motto"))

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#logo", Picture).redraw()

    def action_stay(self) -> None:
        pass

    def _draw_picture(self, grid: CellGrid) -> None:
        draw_title_picture(
            grid, self.app.palette, self.menu.current.about if self.menu.current else ""
        )

    def _about(self, key: str) -> str:
        is_new = key == "learn" and not self.app.settings.tutorial_offered
        return self.catalog(f"screens.title.about.{'new' if is_new else key}")

    @work
    async def _point_at_a_saved_game(self) -> None:
        """Reading the saves takes a moment, which the first frame does not wait for."""
        first = self.menu.highlighted
        await asyncio.sleep(0.15)
        saves, _ = await asyncio.to_thread(self.app.launcher.saves)
        if (saves or self.app.launcher.guest_tables()) and self.menu.highlighted == first:
            self.menu.point_at("resume")

    def _go(self, key: str) -> None:
        from dog_tui.flows.options import names_in
        from dog_tui.tui.screens.dialogs import InputDialog

        self.problems, store = [], self.app.store
        if not store.settings.tutorial_offered:
            store.change(tutorial_offered=True)
        if key in _NEED_A_NAME and store.needs_name:
            named = partial(self._go_with_name, key)
            self.app.push_screen(
                InputDialog(self.catalog("session.ask_name"), named, store.settings.name)
            )
        elif key == "together":
            question = self.catalog("session.ask_companions")
            self.app.push_screen(
                InputDialog(question, lambda text: self._start(StartMode.SOLO, names_in(text)))
            )
        else:
            self._start(_ENTRIES[key], ())

    def _go_with_name(self, key: str, name: str) -> None:
        from dog_net.protocol.sanitize import clean_name

        self.app.store.change(name=clean_name(name))
        self._go(key)

    def _show_rules(self) -> None:
        from dog_tui.tui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen())

    def _show_settings(self) -> None:
        from dog_tui.tui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())
