"""A page to read: the base of the rules, the ledger and the like."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from dog_tui.language.text_line import TextLine
from dog_tui.tui.screens.page import PageScreen
from dog_tui.tui.widgets.text_log import TextLog


class TextScreen(PageScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_text(0.25)", "scroll", key_display="↑↓"),
        Binding("up", "scroll_text(-0.25)", show=False),
        Binding("pagedown,space,enter", "scroll_text(1)", show=False),
        Binding("pageup", "scroll_text(-1)", show=False),
    ]

    def lines(self) -> Sequence[TextLine]:
        raise NotImplementedError

    def compose_page(self) -> Widget:
        return Vertical(TextLog(follows=False), classes="panel")

    def show(self) -> None:
        self.query_one(TextLog).show(self.lines())
        super().show()

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)  # Lines may go by the new width.

    def action_scroll_text(self, pages: float) -> None:
        self.query_one(TextLog).page(pages)
