"""The coach and the replay under a thumb."""

from functools import partial

from dog_engine.review import Decision
from dog_net.storage.finished_games import FinishedGame
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.review.shared_review import SharedReview
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.review_charts import grade_colour, grade_mark
from dog_tui.tui.screens.replay import Replayer
from dog_tui.tui.screens.review import ReviewBrowser
from dog_tui.tui.touch.controls import Band, Button, Drawing, Face
from dog_tui.tui.touch.dialogs import DialogSheet
from dog_tui.tui.touch.sheet import Sheet, Space
from dog_tui.tui.widgets.board_view import BoardView

_MOST_CHART_ROWS, _ROWS_AROUND_FIGURES = 16, 8


class ReviewSheet(Sheet, ReviewBrowser):
    """One decision at a time. Its answer takes the place of the move that was played."""

    def __init__(self, review: SharedReview) -> None:
        super().__init__(review)
        self.scene = self._board = BoardView()
        self._answered: Decision | None = None

    @property
    def seats(self) -> int:
        return len(self.review.game.names)

    def show_answer(self, decision: Decision) -> None:
        self._answered = None if self._answered == decision else decision
        self.show()

    def fill(self) -> None:
        catalog, review, wording, chosen = self.catalog, self.review, self.wording, self.chosen
        self.show_status()
        if review.has_failed:
            lines = [TextLine(catalog("review.failed"), Tone.PROBLEM)]
        elif chosen is None:
            lines = [TextLine(catalog(f"review.{'no_decisions' if review.is_done else 'working'}"))]
        elif chosen.better and self._answered == chosen:
            self.show_move(self._board, chosen, chosen.better.action)
            lines = wording.answer(chosen)
        else:
            self.show_move(self._board, chosen, chosen.played)
            played = catalog("touch.chosen", move=wording.played(chosen))
            lines = [TextLine(wording.hand(chosen), Tone.TABLE), TextLine(played)]
        self.text.show(lines, self.marks)
        self.text.read_from(0)

    def controls(self, space: Space) -> list[Band]:
        catalog, chosen, count = self.catalog, self.chosen, len(self.review.latest.decisions)
        last = space.band(
            Button(catalog("screens.back"), self.close),
            Button(catalog("touch.summary"), lambda: self.app.push_screen(_SummarySheet(self))),
        )
        if chosen is None:
            return [last]
        verdict = Span(f" {self.wording.judgement(chosen)}", grade_colour(chosen.grade))
        place = Span(f"{self.place + 1}/{count} ", "faint")
        answer = "played" if self._answered == chosen else "answer"
        is_fault, has_faults = chosen.better is not None, bool(self.review.faults)
        return [
            space.words([[place, grade_mark(chosen.grade), verdict]], least=2),
            space.band(
                Button(
                    catalog("touch.try_again"), self.action_open if is_fault else None, Face.BRIGHT
                ),
                Button(catalog(f"touch.{answer}"), self.action_answer if is_fault else None),
            ),
            space.band(
                Button("◂", partial(self.action_move, -1) if self.place else None),
                Button(
                    catalog("touch.next_fault"),
                    partial(self.action_next_fault, 1) if has_faults else None,
                ),
                Button("▸", partial(self.action_move, 1) if self.place + 1 < count else None),
                weights=(1, 2, 1),
            ),
            last,
        ]


class _SummarySheet(DialogSheet):
    """The chance of winning through the game, and everyone's luck and skill."""

    def __init__(self, coach: ReviewSheet) -> None:
        super().__init__(coach.catalog("touch.summary"))
        self._coach = coach

    def controls(self, space: Space) -> list[Band]:
        other = Button(self.catalog("touch.next_player"), self._next_player)
        drawing = Band([Drawing(self._draw)], space.rows - space.target.height)
        return [drawing, space.band(self.way_back(), other)]

    def _next_player(self) -> None:
        self.close()
        self._coach.action_next_player()

    def _draw(self, grid: CellGrid) -> None:
        room = grid.region.shrink((1, 1, 0, 1))
        if self.phone.viewport.width > self.phone.viewport.height:
            chart, figures = room.split_vertical(room.width // 2)
        else:
            rows = room.height - self._coach.seats - _ROWS_AROUND_FIGURES
            chart, figures = room.split_horizontal(min(_MOST_CHART_ROWS, rows))
        grid.draw_within(chart.shrink((0, 1, 1, 0)), self._coach.draw_chart)
        grid.draw_within(figures, self._coach.draw_figures)


class ReplaySheet(Sheet, Replayer):
    def __init__(self, game: FinishedGame, seating: Seating) -> None:
        super().__init__(game, seating, BoardView())
        self.scene = self.board

    @property
    def seats(self) -> int:
        return self.marks.rules.seats

    def fill(self) -> None:
        self.show_step(self.text)

    def controls(self, space: Space) -> list[Band]:
        catalog, replay = self.catalog, self.replay

        def jump(label: str, where: str, is_open: bool) -> Button:
            return Button(label, partial(self.action_jump, where) if is_open else None)

        has_begun, goes_on = replay.step > 0, replay.step < replay.last
        run = catalog("touch.pause" if self.playing else "touch.run")
        return [
            space.band(
                jump("◂", "back", has_begun),
                Button(run, self.action_play if goes_on else None, Face.BRIGHT),
                Button("▸", self.action_step if goes_on else None),
            ),
            space.band(
                jump(f"◂ {catalog('touch.round')}", "previous_round", has_begun),
                jump(f"{catalog('touch.catch')} ▸", "next_catch", goes_on),
                jump(f"{catalog('touch.round')} ▸", "next_round", goes_on),
            ),
            space.band(
                Button(catalog("screens.back"), self.close),
                Button(catalog("touch.hands"), self.action_hands),
            ),
        ]
