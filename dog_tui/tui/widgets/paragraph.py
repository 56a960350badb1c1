"""A few lines of text that can be selected. Nothing in them is read as markup."""

from textual.content import Content
from textual.widgets import Static

from dog_tui.tui.drawing.text_cells import printable


class Paragraph(Static):
    """It takes no room while it is empty, unless the stylesheet gives it a height."""

    text = ""

    def __init__(self, *, id: str | None = None, classes: str = "") -> None:
        super().__init__(markup=False, id=id, classes=f"{classes} -blank")

    def show(self, *lines: str) -> None:
        text = "\n".join(printable(row) for line in lines if line for row in line.split("\n"))
        if text != self.text:
            self.text = text
            self.set_class(not text, "-blank")
            self.update(Content(text))
