"""The plain kinds of screen: a menu under some text, a page to read, a line to type."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from dog_tui.geometry.box import Box
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.screens.shell import Screen, Shell
from dog_tui.widgets.footer import Hint, draw_footer
from dog_tui.widgets.line_editor import LineEditor
from dog_tui.widgets.menu import Item, Menu
from dog_tui.widgets.sheet import Sheet, Span
from dog_tui.widgets.story import Story
from dog_tui.widgets.text import cut, width, wrap

QUIT_KEYS = ("ctrl+q", "ctrl+c")
_COLUMN = 76


def draw_paragraphs(
    sheet: Sheet, box: Box, paragraphs: Iterable[Span], centred: bool = False
) -> Box:
    """Returns the room that is left under them."""
    for text, ink in paragraphs:
        rows = list(wrap(text, box.width))
        if len(rows) > box.height > 0:
            rows[box.height - 1] = cut(" ".join(rows[box.height - 1 :]), box.width)
        for row in rows[: box.height]:
            sheet.put(box.x + centred * (box.width - width(row)) // 2, box.y, row, ink)
            box = box.below(1)
    return box


def hint(words: Catalog, keys: str, does: str, press: str | None = None) -> Hint:
    return Hint(keys, words(f"screens.keys.{does}"), press)


def draw_heading(sheet: Sheet, heading: str) -> None:
    sheet.fill(sheet.box.row(0), " ", "on track")
    sheet.write(sheet.box.row(0), (" DOG ", "bold on accent"), (f" {heading}", "bold on track"))


def draw_menu(sheet: Sheet, box: Box, menu: Menu) -> None:
    """With what the chosen item is about underneath."""
    items, current = menu.items(), menu.current
    about_rows = 3 if box.height >= 8 and any(item.about for item in items) else 0
    rows = min(len(items), box.height - min(about_rows, max(2, box.height - len(items))))
    menu.draw(sheet, box._replace(height=rows))
    if current:
        below = box.below(rows + (box.height - rows > 3))
        draw_paragraphs(sheet, below.inset(2), [(current.about, "faint")])


def menu_hints(words: Catalog, menu: Menu) -> list[Hint]:
    hints, current = [hint(words, "↑↓", "choose", "down")], menu.current
    if current and current.do:
        hints.append(hint(words, "Enter", "take", "enter"))
    if current and current.turn:
        hints.append(hint(words, "←→", "change", "right"))
    return hints


class Page(Screen):
    """A heading, a column and key hints. Escape or Backspace closes it."""

    def heading(self) -> str:
        return ""

    def hints(self) -> list[Hint]:
        return [hint(self.words, "Esc", "back", "escape")]

    def draw_body(self, sheet: Sheet, box: Box) -> None:
        raise NotImplementedError

    def draw(self, sheet: Sheet) -> None:
        width, height = sheet.box.width, sheet.box.height
        column, margin = min(_COLUMN, width - 2), int(height >= 16)
        draw_heading(sheet, self.heading())
        self.draw_body(sheet, Box((width - column) // 2, 1, column, height - 2).inset(0, margin))
        help_hint = hint(self.words, "?", "help", "f1")
        draw_footer(sheet, sheet.box.row(height - 1), self.hints(), help_hint, self.press)

    def press(self, key: str) -> None:
        if key in ("escape", "backspace", *QUIT_KEYS):
            self.close()
        elif key == "f1":
            self.show_help()

    def type(self, text: str) -> None:
        if text == "?":
            self.show_help()

    def show_help(self) -> None:
        keys = [TextLine(text) for text in self.words.variants("screens.help.menus")]
        self.shell.push(Reading(self.shell, self.words("screens.help.title"), keys))

    def close(self) -> None:
        self.shell.pop(self)


class MenuPage(Page):
    def __init__(self, shell: Shell, armed: bool = True) -> None:
        super().__init__(shell)
        self.menu = Menu(self.items, armed)
        self.problems: list[str] = []

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def intro(self) -> list[Span]:
        return []

    def hints(self) -> list[Hint]:
        return [*menu_hints(self.words, self.menu), *super().hints()]

    def draw_body(self, sheet: Sheet, box: Box) -> None:
        paragraphs = [*((problem, "warning") for problem in self.problems), *self.intro()]
        if paragraphs:
            room = box._replace(height=max(1, box.height - min(3, len(self.items()))))
            used = draw_paragraphs(sheet, room, paragraphs).y - box.y
            box = box.below(used + (box.height - used > len(self.items())))
        draw_menu(sheet, box, self.menu)

    def press(self, key: str) -> None:
        if not self.menu.press(key):
            super().press(key)

    def scroll(self, pages: float) -> None:
        self.menu.press("down" if pages > 0 else "up")

    def back_item(self, label: str = "back") -> Item:
        return Item("back", self.words(f"screens.{label}"), self.close)


class Question(MenuPage):
    """Taking an answer closes it. The first answer, which a stray Enter takes, changes nothing."""

    def __init__(
        self, shell: Shell, question: str, stay: str, answers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(shell)
        self._question, self._answers = question, {stay: lambda: None, **answers}

    def intro(self) -> list[Span]:
        return [(self._question, "bold")]

    def items(self) -> list[Item]:
        def answer(label: str) -> Item:
            def take() -> None:
                self.close()
                self._answers[label]()

            return Item(label, label, take)

        return [answer(label) for label in self._answers]


class Reading(Page):
    def __init__(self, shell: Shell, heading: str, lines: Iterable[TextLine]) -> None:
        super().__init__(shell)
        self._heading, self._story = heading, Story(lines, from_top=True)

    def heading(self) -> str:
        return self._heading

    def hints(self) -> list[Hint]:
        return [hint(self.words, "↑↓", "scroll"), *super().hints()]

    def draw_body(self, sheet: Sheet, box: Box) -> None:
        self._story.draw(sheet, box, self.words("screens.more"))

    def press(self, key: str) -> None:
        pages = {"up": -0.25, "down": 0.25, "pageup": -1, "pagedown": 1}
        if key in pages:
            self.scroll(pages[key])
        else:
            super().press("escape" if key == "enter" else key)

    def scroll(self, pages: float) -> None:
        self._story.scroll(pages)

    def show_help(self) -> None:
        self.close()


class Entry(Page):
    """Asks for one line, and closes before handing it on."""

    def __init__(
        self, shell: Shell, asking: TextLine, editor: LineEditor, done: Callable[[str], object]
    ) -> None:
        super().__init__(shell)
        self._asking, self._editor, self._done = asking, editor, done

    def hints(self) -> list[Hint]:
        return [hint(self.words, "Enter", "take", "enter"), *super().hints()]

    def draw_body(self, sheet: Sheet, box: Box) -> None:
        ink = "warning" if self._asking.tone is Tone.PROBLEM else "bold"
        room = box._replace(height=box.height - 2)
        row = box.row(draw_paragraphs(sheet, room, [(self._asking.text, ink)]).y - box.y + 1)
        sheet.write(row, ("> ", "bold accent"))
        self._editor.draw(sheet, row.inset(2))

    def press(self, key: str) -> None:
        if key == "enter" and self._editor.text.strip():
            self.submit(self._editor.text)
        elif not (self._editor.text and self._editor.edit(key)):
            super().press(key)

    def submit(self, text: str) -> None:
        self.close()
        self._done(text)

    def type(self, text: str) -> None:
        self._editor.insert(text)
