"""What all of the game's screens and dialogs have in common."""

from typing import ClassVar

from textual import events, getters
from textual.binding import Binding, BindingType
from textual.screen import Screen

from dog_tui.language.catalog import Catalog
from dog_tui.tui.app import DogApp
from dog_tui.tui.widgets.key_footer import KeyFooter

_NARROW, _SHORT = 70, 22


class BaseScreen(Screen[None], inherit_bindings=False):
    """Its widgets never change by themselves: `show` gives each what it is to display."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,super+c", "copy_or_quit", show=False),
        Binding("ctrl+q", "quit", show=False),
    ]
    app = getters.app(DogApp)
    is_table: ClassVar[bool] = False

    @property
    def catalog(self) -> Catalog:
        return self.app.catalog

    def show(self) -> None:
        width, height = self.app.size
        self.set_class(width < _NARROW, "-narrow")
        self.set_class(height < _SHORT, "-short")
        self.set_class(not self.app.palette.shaded, "-outlined")
        self.show_footer(self.footer_words())

    def show_footer(self, words: dict[str, str]) -> None:
        for footer in self.query_children(KeyFooter):
            footer.show(words)

    def footer_words(self) -> dict[str, str]:
        """Descriptions of bindings that give way to others just now."""
        return {}

    def type_text(self, text: str) -> bool:
        return False

    def catch_up(self) -> None:
        pass

    def close(self) -> None:
        self.app.close_screen(self)

    def on_mount(self) -> None:
        self.show()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:  # Its widgets were styled a moment ago, as they were mounted.
            event.refresh_styles = False
        if self.is_current:
            self.show()

    def on_resize(self) -> None:
        self.show()

    def on_text_selected(self) -> None:
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)
            self.notify(self.catalog("screens.copied"), timeout=4, markup=False)

    def action_close(self) -> None:
        self.close()

    def action_quit(self) -> None:
        if self._has_table_open:
            self.close()
            self.app.close_screen(self)  # A flow's menu does not close by itself.
        self.go_on_quitting()

    def go_on_quitting(self) -> None:
        """Passes the key down to an open table, which may ask first, or else ends the program."""
        if self._has_table_open and isinstance(below := self.app.screen, BaseScreen):
            below.action_quit()
        else:
            self.app.exit()

    @property
    def _has_table_open(self) -> bool:
        return any(isinstance(each, BaseScreen) and each.is_table for each in self.app.screen_stack)

    def action_copy_or_quit(self) -> None:
        if self.get_selected_text():
            self.on_text_selected()
            self.clear_selection()
        else:
            self.action_quit()
