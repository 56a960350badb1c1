"""My decisions in order, each with its grade and its cost."""

from collections.abc import Sequence

from textual.geometry import Region

from dog_engine.review import Decision, Grade
from dog_tui.learning.review.wording import ReviewWords, points
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.paragraphs import draw_heading
from dog_tui.tui.drawing.review_charts import DecisionAt, grade_colour, grade_mark
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import cut, width
from dog_tui.tui.widgets.grid_view import GridView

_LEAST_WIDTH_FOR_GRADES, _COST = 56, 5


class DecisionList(GridView):
    _state: tuple[SeatMarks, ReviewWords, Sequence[Decision], int] | None = None

    def show(
        self, marks: SeatMarks, wording: ReviewWords, decisions: Sequence[Decision], current: int
    ) -> None:
        self._state = marks, wording, decisions, current
        self.redraw_if_changed(marks, len(decisions), current)

    def draw(self) -> CellGrid:
        grid = CellGrid(*self.size)
        if self._state is None:
            return grid
        marks, wording, decisions, current = self._state
        draw_heading(grid, grid.region, wording.catalog("review.heading.decisions"))
        if decisions:
            counter = f" {current + 1}/{len(decisions)}"
            grid.write(grid.width - len(counter), 0, Span(counter, "faint"))
        rows = grid.height - 1
        first = max(0, min(current - (rows - 1) // 2, len(decisions) - rows))
        for index, decision in enumerate(decisions[first : first + rows], first):
            row = Region(0, 1 + index - first, grid.width, 1)
            begins = index == first or decisions[index - 1].view.round != decision.view.round
            if index == current and marks.palette.shaded:
                grid.fill(row, "hover")
            grid.write(
                0,
                row.y,
                Span("▸" if index == current else " ", "preview", bold=True),
                Span(f"{decision.view.round:>2}" if begins else "", "faint"),
            )
            _draw_decision(grid, row.shrink((0, 0, 0, 4)), marks, wording, decision)
            grid.add_target(row, DecisionAt(decision.entry))
        return grid


def _draw_decision(
    grid: CellGrid, row: Region, marks: SeatMarks, wording: ReviewWords, decision: Decision
) -> None:
    grade, colour, x = decision.grade, grade_colour(decision.grade), row.x + 3
    grid.write(row.x, row.y, grade_mark(grade))
    if grid.width >= _LEAST_WIDTH_FOR_GRADES:
        grid.write(x, row.y, Span(wording.grade(grade), colour if grade.is_fault else "faint"))
        x += max(width(wording.grade(each)) for each in Grade) + 1
    text = cut(wording.played_briefly(decision), row.right - x - _COST * grade.is_fault)
    move = Span(text, "text" if grade.is_fault else "faint")
    grid.write(x, row.y, *marks.with_names_coloured(move, faded=not grade.is_fault))
    if grade.is_fault:
        cost = f"-{points(decision.loss)}%"
        grid.write(row.right - len(cost), row.y, Span(cost, colour, bold=True))
