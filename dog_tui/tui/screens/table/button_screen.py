"""A screen at a table whose choices are a row of buttons: the lobby and the result."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from dog_tui.session.results import MenuRow, QuestionKind
from dog_tui.tui.screens.table.base import TableScreen
from dog_tui.tui.screens.table.sitting import Sitting, menu_item, open_menu
from dog_tui.tui.widgets.button_row import ButtonRow
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.paragraph import Paragraph


class ButtonScreen(TableScreen):
    # The rows that get a button, as far as there is room. The others are under "More".
    BUTTONS: ClassVar[tuple[str, ...]] = ()

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.buttons, self.question = ButtonRow(), Paragraph(id="question")
        self._shown: list[MenuItem] = []

    def menu_rows(self) -> Sequence[MenuRow]:
        raise NotImplementedError

    def own_buttons(self) -> Sequence[MenuItem]:
        """Those that are no row of the session's menu."""
        return ()

    def show_buttons(self) -> None:
        question = self.session.question
        if question and question.kind in (QuestionKind.CONFIRM, QuestionKind.TABLE):
            self.question.show(question.text)
            answers = (menu_item(self.sitting, each) for each in question.answers)
            self.buttons.show([item._replace(id=f"answer {item.id}") for item in answers])
            return
        if self.buttons.current and self.buttons.current.id.startswith("answer "):
            self.buttons.point_at(None)  # Or one Enter too many would answer the next question.
        items = [*map(self._button, self.menu_rows()), *self.own_buttons()]
        self._shown = [
            item
            for wanted in self.BUTTONS
            for item in items
            if item.id == wanted and (item.select or item.change)
        ]
        label, detail = self.catalog.variants("screens.button.more")
        more = MenuItem(
            "more", label, partial(open_menu, self.sitting, label, self._other_rows), detail
        )
        while len(self._shown) > 1 and not self.buttons.fits([*self._shown, more]):
            self._shown.pop()
        self.buttons.show([*self._shown, more])
        problem = self.preview.note if self.preview and self.preview.problem else ""
        current = self.buttons.current
        self.question.show(
            problem or (current.about if current and current.id == "last_table" else "")
        )

    def footer_words(self) -> dict[str, str]:
        item = self.buttons.current
        return super().footer_words() | ({"up_or_down": "change"} if item and item.change else {})

    def action_sideways(self, step: int) -> None:
        self.buttons.move(step)
        self.show()

    def move_down(self, step: int) -> bool:
        item = self.buttons.current
        if self.prompt.value or item is None or item.change is None:
            return False
        item.change(-step)
        return True

    def select(self) -> None:
        if self.buttons.current is None:
            question = self.session.question
            asked = question.text if question else ""
            self.question.show(asked, self.catalog("screens.button.choose_first"))
        self.buttons.press()

    def _other_rows(self) -> list[MenuRow]:
        return [
            each for each in self.menu_rows() if all(each.id != item.id for item in self._shown)
        ]

    def _button(self, row: MenuRow) -> MenuItem:
        item = menu_item(self.sitting, row)
        if row.id not in self.BUTTONS:
            return item
        label, detail = self.catalog.variants(f"screens.button.{row.id}")
        return item._replace(label=label, value=row.value or detail)
