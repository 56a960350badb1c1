"""The settings, each taking effect as it is changed."""

from collections.abc import Sequence
from functools import partial

from dog_net.protocol.sanitize import clean_name
from dog_tui.i18n.catalog import LANGUAGES, Catalog
from dog_tui.i18n.text_line import TextLine
from dog_tui.screens.pages import Entry, MenuPage
from dog_tui.screens.shell import Shell
from dog_tui.settings.model import next_pace
from dog_tui.widgets.line_editor import LineEditor
from dog_tui.widgets.menu import GAP, Item, turned


class SettingsPage(MenuPage):
    def __init__(self, shell: Shell, at_table: bool = False) -> None:
        """A table has its own pace, which its menu sets."""
        super().__init__(shell)
        self._at_table = at_table

    def heading(self) -> str:
        return self.words("screens.settings.title")

    def items(self) -> list[Item]:
        words, settings = self.words, self.shell.settings
        name = self._item("name", settings.name, ())._replace(do=self._ask_name, turn=None)
        pace = self._item("pace", words("screens.seconds", seconds=settings.pace), ())
        pace = pace._replace(turn=lambda step: self._change("pace", next_pace(settings.pace, step)))
        switches = [
            self._item(
                key, words(f"screens.{'on' if getattr(settings, key) else 'off'}"), (False, True)
            )
            for key in ("animation", "bell", "ascii")
        ]
        return [
            name,
            self._item("theme", settings.theme, list(self.shell.shelf.themes)),
            self._item("language", Catalog(settings.language)("screens.language"), LANGUAGES),
            *[pace] * (not self._at_table),
            *switches,
            GAP,
            self.back_item(),
        ]

    def _item(self, key: str, shown: str, values: Sequence[object]) -> Item:
        return Item(
            key,
            self.words(f"screens.settings.{key}"),
            value=shown,
            turn=partial(self._turn, key, values),
            about=self.words(f"screens.settings.about.{key}"),
        )

    def _turn(self, key: str, values: Sequence[object], step: int) -> None:
        self._change(key, turned(values, getattr(self.shell.settings, key), step))

    def _ask_name(self) -> None:
        def rename(text: str) -> None:
            self._change("name", clean_name(text))

        editor = LineEditor(self.shell.settings.name, most=40)
        asking = TextLine(self.words("screens.settings.ask_name"))
        self.shell.push(Entry(self.shell, asking, editor, rename))

    def _change(self, key: str, value: object) -> None:
        problem = self.shell.change_settings(**{key: value})
        self.problems = [problem] if problem else []
