"""My team's chance of winning through a game, with my faults marked."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from textual.geometry import Region

from dog_engine.review import Chance, Decision
from dog_tui.learning.review.wording import percent
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.grade_marks import DecisionAt, grade_mark
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.team_scores import teams_mine_first
from dog_tui.tui.drawing.text_cells import width

_LABELS = 6  # Columns left of the plot.


class ChanceChart:
    """Its last row names the rounds."""

    def __init__(
        self, grid: CellGrid, region: Region, marks: SeatMarks, chances: Sequence[Chance]
    ) -> None:
        self._grid, self._marks, self._chances = grid, marks, chances
        self._left, self._plot = region.x, region.shrink((0, 0, 1, _LABELS))
        self._entries = [chance.entry for chance in chances]
        self._even = 1 / len(marks.rules.all_teams())

    def draw(self, axis: str, decisions: Sequence[Decision], chosen: Decision | None) -> None:
        if self._plot.width < 8 or self._plot.height < 2:
            return
        self._draw_levels()
        if not self._chances:
            return
        heights = self._heights()
        self._draw_line(heights)
        self._draw_rounds(axis)
        if chosen:
            self._draw_cursor(self._column(chosen.entry))
        self._draw_marks(heights, decisions, chosen)

    def _column(self, entry: int) -> int:
        return self._plot.x + entry * (self._plot.width - 1) // max(1, self._entries[-1])

    def _half_row(self, value: float) -> int:
        return 2 * self._plot.bottom - 1 - round(value * (2 * self._plot.height - 1))

    def _draw_levels(self) -> None:
        plot = self._plot
        for value in (self._even, 0, 1):
            y = self._half_row(value) // 2
            self._grid.write(self._left, y, Span(percent(value).rjust(_LABELS - 2), "faint"))
            self._grid.write(plot.x, y, Span("┈" * plot.width, "line"))

    def _heights(self) -> list[int]:
        """The line's half row in each column."""
        step = self._entries[-1] / (self._plot.width - 1)
        return [self._half_row(self._value(column * step)) for column in range(self._plot.width)]

    def _value(self, entry: float) -> float:
        """Between two chances the line runs straight."""
        index = bisect_right(self._entries, entry)
        before = self._chances[max(0, index - 1)]
        after = self._chances[min(index, len(self._chances) - 1)]
        share = (entry - before.entry) / max(1, after.entry - before.entry)
        return before.value + share * (after.value - before.value)

    def _draw_line(self, heights: Sequence[int]) -> None:
        """In my colour above an even chance, and in the opponents' below."""
        grid, plot, marks = self._grid, self._plot, self._marks
        mine, theirs, *_ = (marks.colour(team[0]) for team in teams_mine_first(marks))
        even = self._half_row(self._even)
        for x, (before, now) in enumerate(pairwise([heights[0], *heights]), plot.x):
            step = range(min(before + 1, now), max(before, now + 1))
            if marks.palette.has_pictures:
                area = Region(x, min(now, even + 1), 1, abs(now - even) + (now <= even))
                grid.pixels(area, f"{mine if now <= even else theirs}.barn")
                for half_row in step:
                    grid.pixel(x, half_row, mine if half_row <= even else theirs)
            else:
                for half_row in step:
                    colour = mine if half_row <= even else theirs
                    grid.write(x, half_row // 2, Span("●", f"{colour}.text"))

    def _draw_rounds(self, axis: str) -> None:
        y = self._plot.bottom
        free = self._grid.write(self._left, y, Span(axis, "faint")) + 1
        firsts = {chance.round: chance.entry for chance in reversed(self._chances)}
        for number, entry in sorted(firsts.items()):
            if free <= (x := self._column(entry)) <= self._plot.right - len(str(number)):
                free = self._grid.write(x, y, Span(str(number), "faint")) + 2

    def _draw_cursor(self, x: int) -> None:
        plot = self._plot
        for y in plot.line_range:
            cell = self._grid.rows[y][x]
            is_shade = cell.background == "background" or cell.background.endswith(".barn")
            if is_shade and (cell.character in " ┈" or cell.colour.endswith(("barn", "ground"))):
                self._grid.write(x, y, Span("│", "preview"))

    def _draw_marks(
        self, heights: Sequence[int], decisions: Sequence[Decision], chosen: Decision | None
    ) -> None:
        """Near the line. Where there is no room for all, the chosen and the costliest get it."""
        grid, plot, taken = self._grid, self._plot, list[Region]()
        for x in plot.column_range if decisions else ():
            nearest = min(decisions, key=lambda each: abs(self._column(each.entry) - x))
            grid.add_target(Region(x, plot.y, 1, plot.height), DecisionAt(nearest.entry))
        faults = (each for each in decisions if each.grade.is_fault)
        for fault in sorted(faults, key=lambda each: (each is not chosen, -each.loss)):
            mark = grade_mark(fault.grade)
            size = width(mark.text)
            x = min(self._column(fault.entry), plot.right - size)
            line = heights[max(0, x - plot.x - 1) : x - plot.x + size]
            top, bottom = min(line) // 2, max(line) // 2
            for y in (top - 1, bottom + 1, top - 2, bottom + 2, top):
                place = Region(x, y, size, 1)
                if plot.contains_region(place) and not any(map(place.overlaps, taken)):
                    taken.append(place.grow((0, 1, 0, 1)))
                    grid.write(x, y, mark)
                    grid.add_target(place, DecisionAt(fault.entry))
                    break
