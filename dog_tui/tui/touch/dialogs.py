"""Menus, questions and pages to read. Each has its way back at the bottom."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.geometry import Region

from dog_tui.language.text_line import TextLine, Tone
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.screens.dialogs import Answers, Dialog
from dog_tui.tui.screens.page import ChoiceScreen
from dog_tui.tui.touch.controls import Band, Button, Control, Press, Stepper, Words, rows_of
from dog_tui.tui.touch.sheet import COLUMNS, Sheet, Space
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.status_bar import badge

News = Callable[[], Sequence[Span]]

_ROWS_FOR_ABOUT = 4
_LONGEST_NOTE = 20  # Lines.


class ListSheet(Sheet):
    """Things to do and values to change. The value that was touched last is explained."""

    _about = ""

    def listed(self, space: Space, items: Sequence[MenuItem], back: Button | None) -> list[Band]:
        across = max(1, space.columns // (COLUMNS - 3))
        bands = space.side_by_side([self._control(item) for item in items], across)
        last = [space.band(back)] if back else []
        explains = any(item.about and item.value for item in items)
        rows = space.rows - rows_of(last) - _ROWS_FOR_ABOUT * explains
        about = next((item.about for item in items if item.id == self._about), "")
        told = Band([Words([[Span(about)]])], _ROWS_FOR_ABOUT if about else 1)
        shown = [*self.scrolled(space, bands, rows), *last]
        return [told, *shown] if rows_of(shown) + told.rows <= space.rows else shown

    def _control(self, item: MenuItem) -> Control:
        if item.change:
            return Stepper(item.label, item.value, partial(self._explain, item))
        press = item.select or (partial(self._explain, item) if item.about else None)
        return Button(item.label, press, asides=[[Span(item.value, "accent")]])

    def _explain(self, item: MenuItem, step: int = 0) -> None:
        self._about = item.id
        if item.change:
            item.change(step)
        self.show()


class DialogSheet(Sheet, Dialog):
    """Over a table, which goes on. It leaves what it can of that in view."""

    def __init__(self, heading: str = "", news: News = tuple) -> None:
        """`news` is for the status bar."""
        super().__init__(heading)
        self._news, self.text.display = news, False
        self.add_class("-veiled")

    def fill(self) -> None:
        self.status_bar.show(badge(self.heading or "DOG", "dull_face"), standings=[self._news()])

    def way_back(self) -> Button:
        return Button(self.catalog("screens.back"), self.close)

    def on_screen_suspend(self) -> None:
        self.pad.visible = False  # It would show above a shorter menu.

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.pad.visible = True


class MenuSheet(ListSheet, DialogSheet):
    """Its items are asked for anew at every `show`."""

    def __init__(self, heading: str, items: Callable[[], Sequence[MenuItem]], news: News) -> None:
        super().__init__(heading, news)
        self._items = items

    def controls(self, space: Space) -> list[Band]:
        return self.listed(space, self._items(), self.way_back())


class TextSheet(DialogSheet):
    def __init__(
        self,
        heading: str,
        lines: Sequence[TextLine],
        marks: SeatMarks,
        news: News,
        from_end: bool = False,
        offer: Callable[[], Button | None] = lambda: None,
    ) -> None:
        """`offer` gives the button that does what the text proposes."""
        super().__init__(heading, news)
        self.text.display = True
        self._lines, self._marks, self._from_end, self._offer = lines, marks, from_end, offer

    def text_region(self, free: Region) -> Region:
        """A short text leaves the board in view."""
        rows = self.text.rows_for(self._lines[:_LONGEST_NOTE], free.width - 1) + 2
        is_note = len(self._lines) <= _LONGEST_NOTE
        return free.shrink((max(0, free.height - rows), 0, 0, 0)) if is_note else free

    def on_mount(self) -> None:
        self.text.show(self._lines, self._marks)
        self.text.read_from(None if self._from_end else 0)

    def controls(self, space: Space) -> list[Band]:
        """A hint's Play may lie under this, where a second tap on Back must not reach it."""
        return [space.band(self.way_back(), self._offer() or Words([]), weights=(1, 2))]


class QuestionSheet(DialogSheet):
    """An answer closes it. The first must be the harmless one."""

    def __init__(self, question: str, answers: Answers) -> None:
        super().__init__()
        self._question, self._answers = question, answers

    def controls(self, space: Space) -> list[Band]:
        buttons = [Button(label, partial(self._answer, then)) for label, then in self._answers]
        question = space.words([[], [Span(self._question, "accent", bold=True)], []])
        return [question, *space.grid(buttons, 0)]

    def close(self) -> None:
        self._answer(self._answers[0][1])

    def _answer(self, then: Press) -> None:
        super().close()
        then()


class ChoiceSheet(ListSheet, ChoiceScreen):
    """A flow's menus."""

    @property
    def cursor(self) -> str:
        return ""

    def point_at(self, option: str) -> None:
        pass

    def fill(self) -> None:
        menu = self.offered
        self.status_bar.show(badge(menu.heading or "DOG", "dull_face"))
        problems = [TextLine(text, Tone.PROBLEM) for text in menu.problems]
        self.text.show([*problems, *map(TextLine, menu.intro)])

    def controls(self, space: Space) -> list[Band]:
        menu = self.offered
        back = Button(menu.back or self.catalog("screens.back"), self.close)
        items = [self.item(option) for option in menu.options]
        return self.listed(space, items, None if menu.back is None else back)
