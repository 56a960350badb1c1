"""Modal dialogs: a menu, a page to read, and a line to type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen

from dog_tui.language.text_line import TextLine, Tone
from dog_tui.tui.app import GameView
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import printable, wrap
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.menu import MenuItem, MenuPanel
from dog_tui.tui.widgets.paragraph import Paragraph
from dog_tui.tui.widgets.prompt import TextField
from dog_tui.tui.widgets.text_log import TextLog

Answers = Sequence[tuple[str, Callable[[], object]]]


class Dialog(BaseScreen, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "close", key_display="Esc"),
        Binding("backspace", "close", show=False),
    ]

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.heading = heading

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Vertical(*self.compose_panel(), classes="panel")
        yield KeyFooter()

    def show(self) -> None:
        self.query_one(".panel").border_title = Content(printable(self.heading))
        super().show()

    def type_underneath(self, text: str) -> bool:
        self.app.close_screen(self)
        below = self.app.screen
        return isinstance(below, GameView) and below.type_text(text)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close()


class MenuDialog(Dialog):
    """Its items are asked for anew at every `show`. Selecting one does not close it."""

    def __init__(
        self,
        heading: str,
        items: Callable[[], Sequence[MenuItem]],
        intro: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        super().__init__(heading)
        self._items, self._intro, self._panel = items, intro, MenuPanel()
        self.menu = self._panel.menu

    def compose(self) -> ComposeResult:
        yield from (self._panel, KeyFooter())

    def on_mount(self) -> None:
        self.set_focus(self.menu)

    def on_screen_suspend(self) -> None:
        self._panel.visible = False  # Its edges would show around a smaller dialog above it.

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._panel.visible = True
        self.set_focus(self.menu)

    def show(self) -> None:
        self._panel.show(self._items(), self._intro())
        super().show()


class QuestionDialog(MenuDialog):
    """An answer closes it. The first must be the harmless one, which Escape gives too."""

    def __init__(self, question: str, answers: Answers) -> None:
        items = [MenuItem(label, label, partial(self._answer, then)) for label, then in answers]
        super().__init__("", lambda: items, lambda: [question])
        self._harmless = answers[0][1]

    def close(self) -> None:
        self._answer(self._harmless)

    def _answer(self, then: Callable[[], object]) -> None:
        super().close()
        then()


class TableQuestionDialog(QuestionDialog):
    """It can also be answered in words, at the prompt underneath."""

    def type_text(self, text: str) -> bool:
        return self.type_underneath(text)


class TextDialog(Dialog):
    """Typing closes it, and goes to the screen underneath."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_text(0.25)", "scroll", key_display="↑↓"),
        Binding("enter", "go_on", "go_on"),
        Binding("up", "scroll_text(-0.25)", show=False),
        Binding("pagedown", "scroll_text(1)", show=False),
        Binding("pageup", "scroll_text(-1)", show=False),
        Binding("f1,tab,left,right", "close", show=False),
    ]

    def __init__(
        self,
        heading: str,
        lines: Sequence[TextLine],
        marks: SeatMarks | None = None,
        *,
        from_end: bool = False,
        place: Callable[[], Region | None] = lambda: None,
    ) -> None:
        """`place` may give a region to cover, so that the rest of the screen stays in view."""
        super().__init__(heading)
        self.text = TextLog(follows=from_end)
        self._lines, self._marks, self._place = lines, marks, place

    def compose_panel(self) -> ComposeResult:
        yield self.text

    def show(self) -> None:
        place, styles = self._place(), self.query_one(".panel").styles
        self.set_class(place is not None, "-beside")
        styles.offset = place.offset if place else (0, 0)
        if place:
            styles.width, styles.height = place.size
        else:
            columns = min(72, self.app.size.width) - 7
            rows = sum(
                len(wrap(line.text, columns)) + (line.tone is not Tone.REPLY)
                for line in self._lines
            )
            styles.width, styles.height = None, min(rows + 2, self.app.size.height - 1)
        self.text.show(self._lines, self._marks)
        super().show()

    def on_mount(self) -> None:
        # After a resize, the region to cover is known only once the screen below is laid out.
        for screen in self.app.screen_stack:
            if screen is not self and self._place():
                screen.screen_layout_refresh_signal.subscribe(self, lambda _: self.show())

    def type_text(self, text: str) -> bool:
        if text == "?":
            self.close()
        return text == "?" or self.type_underneath(text)

    def action_scroll_text(self, pages: float) -> None:
        self.text.page(pages)

    def action_go_on(self) -> None:
        if self.text.has_more:
            self.text.page(1)
        else:
            self.close()


class InputDialog(Dialog):
    """Asks for one line, and closes before handing it on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "select"),
    ]

    def __init__(
        self,
        question: str,
        done: Callable[[str], object],
        initial: str = "",
        *,
        secret: bool = False,
    ) -> None:
        super().__init__()
        self.line = TextField(initial, password=secret)
        self._question, self._done = question, done

    def compose_panel(self) -> ComposeResult:
        yield from (Paragraph(classes="intro"), self.line)

    def on_mount(self) -> None:
        self.query_one(Paragraph).show(self._question)
        self.set_focus(self.line)
        self.line.select_all()

    def type_text(self, text: str) -> bool:
        self.line.type_text(text)
        return True

    def action_submit(self) -> None:
        if self.line.value.strip():
            self.close()
            self._done(self.line.value)
