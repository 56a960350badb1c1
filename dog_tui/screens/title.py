"""The title screen."""

import asyncio
from collections.abc import Callable
from functools import partial

from dog_tui.geometry.box import Box
from dog_tui.i18n.text_line import TextLine
from dog_tui.launch.api import StartMode
from dog_tui.screens.pages import QUIT_KEYS, MenuPage, Reading, draw_paragraphs
from dog_tui.screens.settings import SettingsPage
from dog_tui.screens.shell import Shell
from dog_tui.widgets import logo
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.menu import Item
from dog_tui.widgets.sheet import Sheet

_WAYS = (
    StartMode.SOLO,
    StartMode.HOST,
    StartMode.JOIN,
    StartMode.RESUME,
    StartMode.LEARN,
    StartMode.REPLAY,
)
_MENU_WIDTH = 24


class Title(MenuPage):
    is_home = True

    def __init__(self, shell: Shell, take_way: Callable[[StartMode], None]) -> None:
        super().__init__(shell)
        self._take_way = take_way
        self.problems = shell.take_problems()
        self._newcomer = not shell.settings.tutorial_offered
        if self._newcomer:
            self.menu.point_at(StartMode.LEARN.name.lower())
        if StartMode.RESUME in shell.launcher.offers:
            shell.spawn(self, self._point_at_a_saved_game())

    def heading(self) -> str:
        return self.words("screens.title.motto")

    def hints(self) -> list[Hint]:
        return super().hints()[:-1]

    def items(self) -> list[Item]:
        shell = self.shell
        actions: dict[str, Callable[[], object]] = {
            way.name.lower(): partial(self._go, way)
            for way in _WAYS
            if way in shell.launcher.offers
        }
        actions["rules"] = self._show_rules
        actions["settings"] = lambda: shell.push(SettingsPage(shell))
        actions["quit"] = self.close
        return [
            Item(key, self.words(f"screens.title.{key}"), do, about=self._about(key))
            for key, do in actions.items()
        ]

    def draw_body(self, sheet: Sheet, box: Box) -> None:
        box = draw_paragraphs(sheet, box, [(problem, "warning") for problem in self.problems])
        rows = len(self.items())
        spare = box.height - logo.HEIGHT - rows - 4
        if spare >= 0 and box.width >= 30:
            box = box.below(spare // 3)
            logo.draw_logo(sheet, box)
            box = box.below(logo.HEIGHT + 1)
        indent = max(0, box.width - _MENU_WIDTH) // 2
        self.menu.draw(sheet, box._replace(height=min(rows, box.height)).inset(indent))
        if current := self.menu.current:
            draw_paragraphs(sheet, box.below(rows + 1), [(current.about, "faint")], centred=True)

    def press(self, key: str) -> None:
        if key in QUIT_KEYS:
            self.close()
        elif key not in ("escape", "backspace"):  # One step back too many must not end the game.
            super().press(key)

    async def _point_at_a_saved_game(self) -> None:
        """Reading the saves takes a moment, which the first frame does not wait for."""
        first = self.menu.current
        await asyncio.sleep(0.1)
        saves, _ = self.shell.launcher.saves()
        if saves and first and (now := self.menu.current) and now.id == first.id:
            self.menu.point_at(StartMode.RESUME.name.lower())

    def _about(self, key: str) -> str:
        return self.words(
            f"screens.title.about.{'new' if key == 'learn' and self._newcomer else key}"
        )

    def _go(self, way: StartMode) -> None:
        self.problems = []
        if self._newcomer:
            self._newcomer = False
            self.shell.change_settings(tutorial_offered=True)
        self._take_way(way)

    def _show_rules(self) -> None:
        from dog_engine.variant import Rules
        from dog_tui.text.rulebook import rule_book

        lines = [TextLine(f"{paragraph}\n") for paragraph in rule_book(self.words, Rules())]
        self.shell.push(Reading(self.shell, self.words("screens.title.rules"), lines))
