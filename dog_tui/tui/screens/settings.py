"""The settings, each taking effect as it is changed."""

from collections.abc import Callable, Sequence
from functools import partial

from dog_net.protocol.sanitize import clean_name
from dog_tui.language.catalog import LANGUAGES
from dog_tui.session.menu_action import cycle
from dog_tui.settings.model import next_pace
from dog_tui.tui.screens.dialogs import InputDialog
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.widgets.menu import MenuItem

_Value = str | float | bool
_SWITCHES = ("warnings", "animation", "bell", "ascii")


class SettingsScreen(MenuScreen):
    def __init__(self, change_at_table: Callable[[str, _Value], object] | None = None) -> None:
        """At a table, changes go through its session, which also renames me and sets the pace."""
        super().__init__()
        self._change_at_table = change_at_table

    def heading(self) -> str:
        return self.catalog("screens.settings.title")

    def items(self) -> list[MenuItem]:
        catalog, settings = self.catalog, self.app.settings
        themes = list(self.app.themes.themes)
        seconds = catalog("menus.seconds", seconds=settings.pace)
        return [
            self._item("name", settings.name)._replace(select=self._ask_name),
            self._item("theme", settings.theme, partial(self._cycle, "theme", themes)),
            self._item(
                "language", catalog("screens.language"), partial(self._cycle, "language", LANGUAGES)
            ),
            self._item(
                "pace", seconds, lambda step: self._change("pace", next_pace(settings.pace, step))
            ),
            *map(self._switch, _SWITCHES),
            self.back_item(),
        ]

    def _item(
        self, key: str, value: str, change: Callable[[int], object] | None = None
    ) -> MenuItem:
        label, about = (self.catalog(f"screens.settings.{part}{key}") for part in ("", "about."))
        return MenuItem(key, label, None, value, change, about)

    def _switch(self, key: str) -> MenuItem:
        value = self.catalog("session.on" if getattr(self.app.settings, key) else "session.off")
        return self._item(key, value, partial(self._cycle, key, (False, True)))

    def _cycle(self, key: str, values: Sequence[_Value], step: int) -> None:
        self._change(key, cycle(values, getattr(self.app.settings, key), step))

    def _ask_name(self) -> None:
        def rename(text: str) -> None:
            self._change("name", clean_name(text))

        question = self.catalog("screens.settings.ask_name")
        self.app.push_screen(InputDialog(question, rename, self.app.settings.name))

    def _change(self, key: str, value: _Value) -> None:
        if self._change_at_table:
            self._change_at_table(key, value)
        else:
            problem = self.app.store.change(**{key: value})
            self.problems = [problem] if problem else []
        self.app.apply_settings()
