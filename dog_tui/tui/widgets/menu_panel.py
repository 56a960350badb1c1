"""A framed menu, with some text above it and a sentence about the item under the cursor."""

from collections.abc import Sequence

from textual.containers import Vertical

from dog_tui.tui.drawing.text_cells import wrap
from dog_tui.tui.widgets.menu import Menu, MenuItem
from dog_tui.tui.widgets.paragraph import Paragraph

_NARROWEST, _FRAME_COLUMNS = 56, 6
TEXT_COLUMNS = _NARROWEST - _FRAME_COLUMNS
_ROWS_AROUND, _ABOUT_ROWS = 4, 3  # Around it are its frame, the status bar and the footer.
_LEAST_MENU_ROWS = 3


class MenuPanel(Vertical):
    def __init__(self) -> None:
        self.menu = Menu()
        self._problems, self._intro = Paragraph(classes="problem"), Paragraph(classes="intro")
        self._about = Paragraph(classes="about")
        super().__init__(self._problems, self._intro, self.menu, self._about, classes="panel")

    def show(
        self, items: Sequence[MenuItem], intro: Sequence[str], problems: Sequence[str] = ()
    ) -> None:
        """In a low window the menu scrolls, and then the texts are cut."""
        self._problems.show(*problems)
        self._intro.show(*intro)
        self.menu.show(items)
        self.on_option_list_option_highlighted()
        width, height = self.app.size
        rows, least = height - _ROWS_AROUND, min(len(items), _LEAST_MENU_ROWS)
        for text in (self._problems, self._intro):
            needed = len(wrap(text.text, min(width, _NARROWEST) - _FRAME_COLUMNS))
            text.styles.max_height = given = max(1, min(needed, rows - least - 1))
            rows -= given + 1 if text.text else 0
        self._about.display = any(item.about for item in items) and rows - _ABOUT_ROWS >= 2 * least
        self.menu.styles.max_height = max(1, rows - _ABOUT_ROWS * self._about.display)

    def on_option_list_option_highlighted(self) -> None:
        self._about.show(self.menu.current.about if self.menu.current else "")
