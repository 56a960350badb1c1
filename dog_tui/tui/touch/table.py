"""What the lobby, the game and the result share: Menu, Talk and Ask, and the table's questions."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region, Size

from dog_engine.events import Folded, Played
from dog_net.protocol.codes import Permission
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.results import MenuRow, Question, QuestionKind
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.paragraphs import rows_needed
from dog_tui.tui.screens.table.base import SittingScreen
from dog_tui.tui.screens.table.pages import draw_cards_played, gift_line, help_lines
from dog_tui.tui.screens.table.sitting import Sitting, menu_item
from dog_tui.tui.touch.controls import Band, Button, Drawing, Face, rows_of
from dog_tui.tui.touch.dialogs import DialogSheet, MenuSheet, QuestionSheet, TextSheet
from dog_tui.tui.touch.sheet import Sheet, Space
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.status_bar import badge

# The rows of the table's menu that are behind Ask and Talk.
_ASKED, _TALKED = ("hint", "look", "recap", "rules"), ("talk", "react")
_LINES_SAID, _ROWS_TO_BE_READ = 4, 2
_CARDS_PLAYED = Size(40, 9)


class TableSheet(Sheet, SittingScreen):
    _asked: Question | None = None

    def menu(self) -> Sequence[MenuRow]:
        return [row for row in menus.table_menu(self.session) if row.id not in _ASKED + _TALKED]

    def bar(self, space: Space) -> Band:
        catalog, may_talk = self.catalog, Permission.SAY in self.session.table.may
        return space.band(
            Button(
                catalog("touch.menu"), partial(self.open_menu, catalog("touch.menu"), self.menu)
            ),
            Button(catalog("touch.talk"), self._open_talk if may_talk else None),
            Button(catalog("touch.ask"), self._open_ask),
        )

    def asked(self, space: Space, text: str, answers: Sequence[MenuRow]) -> list[Band]:
        face = Face.BRIGHT if len(answers) == 1 else Face.WOOD
        buttons = [Button(each.label, partial(self.take, each), face) for each in answers]
        return [space.words([[Span(text, "accent", bold=True)]], least=2), *space.grid(buttons, 0)]

    def open_question(self, space: Space) -> list[Band]:
        question = self.session.question
        if question and question.kind in (QuestionKind.CONFIRM, QuestionKind.TABLE):
            return self.asked(space, question.text, question.answers)
        return []

    def take(self, row: MenuRow) -> None:
        """Any row but a submenu leads back to the table."""
        if row.submenu:
            self.open_menu(row.label, lambda: row.submenu)
        elif prompt := row.text_prompt:
            self._type(
                prompt.question, lambda text: self.sitting.run(prompt.command(text)), prompt.initial
            )
        elif row.command:
            self.app.close_dialogs()
            self.sitting.run(row.command)

    def item(self, row: MenuRow) -> MenuItem:
        return menu_item(self.sitting, row, self.take)

    def open_menu(self, heading: str, rows: Callable[[], Sequence[MenuRow]]) -> None:
        news = partial(turn_news, self.sitting)
        self.app.push_screen(MenuSheet(heading, lambda: [*map(self.item, rows())], news=news))

    def open_text(self, heading: str, lines: Sequence[TextLine], from_end: bool = False) -> None:
        news = partial(turn_news, self.sitting)
        self.app.push_screen(TextSheet(heading, lines, self.sitting.marks, news, from_end))

    def show_story(self) -> None:
        self.text.show(self.sitting.lines, self.sitting.marks, self.sitting.old_lines)

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        if lines and self.is_mounted:
            self.text.read_from(None)
            if self.text_rows < _ROWS_TO_BE_READ:
                self.toast_talk(lines)
        self.ring_for_question()

    def toast_talk(self, lines: Sequence[TextLine]) -> None:
        for line in lines:
            if line.tone is Tone.CHAT:
                self.notify(line.text, markup=False)

    def ring_for_question(self) -> None:
        """Somebody waits for the answer, and the phone may be lying on the table."""
        question = self.session.question
        before, self._asked = self._asked, question
        is_new = question is not None and question != before and question.kind is QuestionKind.TABLE
        if is_new and self.app.settings.bell:
            self.app.bell()

    def draw_attention(self, count: int) -> None:
        if not (self.is_mounted and self.is_active):
            return
        self.show()
        lines = self.sitting.lines[-count:]
        paragraphs = [[Span(line.text)] for line in lines]
        if rows_needed(paragraphs, self.text.columns) > self.text_rows:
            marks, news = self.sitting.marks, partial(turn_news, self.sitting)
            self.app.push_screen(TextSheet("", lines, marks, news, offer=self.proposal))
        else:
            self.text.read_from(len(self.sitting.lines) - count)

    def proposal(self) -> Button | None:
        """For a reply that is so long that it covers the controls."""
        return None

    def offer_remark(self) -> None:
        if self.session.remark and (question := self.session.question):
            answers = [(each.label, partial(self.take, each)) for each in question.answers]
            self.app.push_screen(QuestionSheet(question.text, answers))

    def action_help(self) -> None:
        lines = help_lines(self.session, self.session.draft, outlined=False)
        # As paragraphs, since nearly every line wraps.
        spaced = [
            each._replace(tone=Tone.STORY) if each.tone is Tone.REPLY else each for each in lines
        ]
        self.open_text(self.catalog("screens.help.title"), spaced)

    def _type(self, question: str, done: Callable[[str], object], initial: str = "") -> None:
        """The table is in view under the field, and may move on while the line is typed."""
        self.app.close_dialogs()
        self.phone.ask(question, lambda text: text and text.strip() and done(text), initial)

    async def _ask(self, question: str) -> None:
        await self.session.get_ready_for(question)
        self.sitting.run_line(question)

    def _open_talk(self) -> None:
        self.app.push_screen(_TalkSheet(self))

    def _open_ask(self) -> None:
        catalog, session, sitting = self.catalog, self.session, self.sitting

        def page(key: str, page: cmd.Page) -> MenuItem:
            return self.item(MenuRow(page, catalog(key), cmd.OpenPage(page)))

        def items() -> list[MenuItem]:
            listed = [self.item(row) for row in menus.table_menu(session) if row.id in _ASKED]
            if session.view:
                played = self._open_cards_played
                listed.append(MenuItem("played", catalog("screens.played.title"), played))
                listed.append(page("screens.game.story", cmd.Page.LOG))
            ask = partial(self.call_later, self._ask)
            typing = partial(self._type, catalog("touch.question"), ask)
            own = MenuItem("own", catalog("touch.own_question"), typing)
            return [*listed, page("screens.help.title", cmd.Page.HELP), own]

        news = partial(turn_news, sitting)
        self.app.push_screen(MenuSheet(catalog("touch.ask"), items, news=news))

    def _open_cards_played(self) -> None:
        self.app.close_dialogs()
        self.app.push_screen(_CardsPlayedSheet(self.sitting))


def joined_menus(own: Sequence[MenuRow], table: Sequence[MenuRow]) -> list[MenuRow]:
    """A screen's own rows and then the table's others. Its last, which leaves, stays the last."""
    others = (row for row in table if all(row.id != each.id for each in own))
    return [*own[:-1], *others, own[-1]]


def turn_news(sitting: Sitting) -> list[Span]:
    session = sitting.session
    return [badge(session.catalog("screens.game.your_turn"))] if session.my_turn else []


class _TalkSheet(DialogSheet):
    """The last things said, the reactions, and the way to the keyboard."""

    def __init__(self, table: TableSheet) -> None:
        super().__init__(table.catalog("touch.talk"), partial(turn_news, table.sitting))
        self._table = table

    def controls(self, space: Space) -> list[Band]:
        table, rows = self._table, menus.talk_rows(self._table.session)
        reactions = [
            Button(each.label, partial(table.take, each), Face.WOOD)
            for row in rows
            for each in row.submenu
        ]
        writing = [
            Button(self.catalog("touch.write"), partial(table.take, row), Face.BRIGHT)
            for row in rows
            if row.text_prompt
        ]
        said = [line.text for line in table.sitting.lines if line.tone is Tone.CHAT][-_LINES_SAID:]
        told = [table.sitting.marks.with_names_coloured(Span(text, "chat")) for text in said]
        buttons = [*space.grid(reactions, 0), space.band(self.way_back(), *writing)]
        while told and space.words(told).rows + rows_of(buttons) + 2 > space.rows:
            del told[0]
        return [space.words([[], *told, []] if told else [[]]), *buttons]


class _CardsPlayedSheet(DialogSheet):
    def __init__(self, sitting: Sitting) -> None:
        self._session = sitting.session
        super().__init__(self._session.catalog("screens.played.title"), partial(turn_news, sitting))

    def controls(self, space: Space) -> list[Band]:
        count = Band([Drawing(self._draw, "track")], _CARDS_PLAYED.height + 2)
        if not self._session.table.hints:
            count = space.words([[Span(self.catalog("evening.hints.no_count"))], []])
        gift = space.words([[], [Span(gift_line(self._session))]])
        return [gift, count, space.band(self.way_back())]

    def _draw(self, grid: CellGrid) -> None:
        middle = Region((grid.width - _CARDS_PLAYED.width) // 2, 1, *_CARDS_PLAYED)
        grid.draw_within(
            middle, partial(draw_cards_played, self._session, self.app.palette), "track"
        )
