"""The result under a thumb: the winners, the ending, and what to do next."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Size

from dog_engine.events import Folded, Played
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.session.results import MenuRow
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.seat_styles import team_scores
from dog_tui.tui.screens.table import game_status
from dog_tui.tui.screens.table.result_content import ResultContent
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.touch.controls import Band, Button, Drawing, Face
from dog_tui.tui.touch.dialogs import DialogSheet
from dog_tui.tui.touch.sheet import Space
from dog_tui.tui.touch.table import TableSheet, joined_menus
from dog_tui.tui.widgets.grid_view import Picture

_NEXT_GAME = ("take_turns", "rematch", "queue")  # The first that is open gets a button.
_LOOKING_BACK = ("review", "replay")


class ResultSheet(TableSheet):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._content = ResultContent(sitting)
        self.scene = self._picture = Picture(self._content.draw_scene)
        self._since: list[TextLine] = []  # What has been said since it was shown.
        self.text.follows = False  # The ending is read from its start.

    def scene_rows(self, room: Size) -> int:
        return 16 if room.height >= 36 else 10

    def menu(self) -> Sequence[MenuRow]:
        rows = [row for row in self._content.menu_rows() if row.id not in _LOOKING_BACK]
        return joined_menus(rows, super().menu())

    def show(self) -> None:
        if self.session.view and self.session.view.winners:  # Or the next game is taking over.
            super().show()

    def fill(self) -> None:
        view, marks = self.session.view, self.sitting.marks
        assert view
        scores = team_scores(self.catalog, marks, view.board, self._content.me)
        self.show_status(game_status.turn_badge(self.session, marks, view), standings=scores)
        self._picture.redraw()
        self.text.show([*self._content.ending_lines(as_one=False), *self._since], marks)

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        """Whoever is reading the ending is not taken away from it."""
        self._since += [line for line in lines if line.tone is not Tone.ENDING]
        self.ring_for_question()
        if self.is_mounted:
            self.show()
            if self.text.has_more:
                self.toast_talk(lines)

    def draw_attention(self, count: int) -> None:
        if self.is_active:
            self.open_text("", self.sitting.lines[-count:])

    def controls(self, space: Space) -> list[Band]:
        if question := self.open_question(space):
            return [*question, self.bar(space)]
        catalog, rows = self.catalog, {row.id: row for row in self._content.menu_rows()}
        looking_back = [
            Button(catalog(f"screens.button.{key}"), partial(self.take, rows[key]))
            for key in _LOOKING_BACK
            if key in rows
        ]
        buttons = [*looking_back, Button(catalog("touch.figures"), self._open_figures)]
        awaited = [[Span(text, "accent")] for text in self._content.awaited()[:1]]
        going_on = [
            space.band(Button(rows[key].label, partial(self.take, rows[key]), Face.BRIGHT))
            for key in _NEXT_GAME
            if key in rows
        ]
        return [
            space.words(awaited),
            space.band(*buttons, weights=[each.least_width + 4 for each in buttons]),
            *going_on[:1],
            self.bar(space),
        ]

    def _open_figures(self) -> None:
        self.app.push_screen(_FiguresSheet(self._content))


class _FiguresSheet(DialogSheet):
    def __init__(self, content: ResultContent) -> None:
        super().__init__(content.catalog("touch.figures"))
        self._content = content

    def controls(self, space: Space) -> list[Band]:
        rows = space.rows - space.target.height
        drawing = Drawing(self._content.draw_race_and_report)
        return [Band([drawing], rows), space.band(self.way_back())]
