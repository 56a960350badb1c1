"""The coach's pictures: a grade's mark, the chance of winning, and each seat's luck and skill."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from textual.geometry import Region

from dog_engine.review import Chance, Decision, Grade, SeatReport
from dog_tui.learning.review.wording import LUCK_STEPS, ReviewWords, luck_steps, percent
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.paragraphs import draw_heading
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import first_that_fits, width
from dog_tui.tui.style.palette import AUTO

_MARKS = {
    Grade.BEST: Span("✓", "homecoming"),
    Grade.GOOD: Span("·", "faint"),
    Grade.INACCURACY: Span("?!", "accent", bold=True),
    Grade.MISTAKE: Span("?", "warning", bold=True),
    Grade.BLUNDER: Span("??", AUTO, "alarm", bold=True),
}


class DecisionAt(NamedTuple):
    """What a click on a mark gives."""

    entry: int


def grade_mark(grade: Grade) -> Span:
    return _MARKS[grade]


def grade_colour(grade: Grade) -> str:
    """For the words beside its mark."""
    return "catch" if grade is Grade.BLUNDER else _MARKS[grade].colour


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
        mine, theirs, *_ = (marks.colour(team[0]) for team in marks.teams)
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


_LUCK_BAR, _PERCENT, _LONGEST_BAR = 2 * LUCK_STEPS + 1, 5, 20
_UNKNOWN = SeatReport(0, 0, 0.0, 0.0, 0.0)


def draw_luck_and_skill(
    grid: CellGrid,
    region: Region,
    marks: SeatMarks,
    wording: ReviewWords,
    reports: Sequence[SeatReport],
    has_title: bool,
) -> Region:
    """Without a title, the columns' heads stand in for it. Returns the room that is left."""
    catalog, seats = wording.catalog, marks.seats_by_team
    luck_x = region.x + min(max(map(width, marks.names)), region.width // 5) + 1
    luck_x += region.width > 44
    skill_x = luck_x + _LUCK_BAR + max(map(width, catalog.variants("review.luck"))) + 2
    skill_x += region.width > 44
    bar = min(_LONGEST_BAR, region.right - skill_x - _PERCENT)
    y = region.y + has_title
    if has_title:
        draw_heading(grid, region, catalog("review.heading.luck_and_skill"))
    columns = (("luck", luck_x if has_title else region.x, skill_x), ("skill", skill_x, None))
    for key, x, end in columns:
        room = (end - 1 if end else region.right) - x
        head = first_that_fits(room, *catalog.variants(f"review.column.{key}"))
        if has_title:
            grid.write(x, y, Span(head, "faint"), room=room)
        else:
            draw_heading(grid, Region(x, y, room, 1), head[0].upper() + head[1:])
    for row, seat in enumerate(seats, y + 1):
        report, colour = reports[seat] if reports else _UNKNOWN, marks.colour(seat, "text")
        grid.write(region.x, row, marks.name(seat), room=luck_x - region.x - 1)
        luck = _luck_bar(luck_steps(report) or 0, colour)
        grid.write(luck_x, row, *luck, Span(f" {wording.luck(report)}"))
        figure = "" if report.accuracy is None else percent(report.accuracy)
        skill = share_bar(report.accuracy or 0, bar, colour) if bar > 2 else []
        grid.write(skill_x, row, *skill, Span(figure.rjust(_PERCENT)), room=region.right - skill_x)
    return region.shrink((min(region.height, has_title + 1 + len(seats)), 0, 0, 0))


def share_bar(share: float, length: int, colour: str) -> list[Span]:
    filled = round(share * length)
    return [Span("■" * filled, colour), Span("·" * (length - filled), "line")]


def _luck_bar(steps: int, colour: str) -> list[Span]:
    bad, good = (share_bar(max(0, n) / LUCK_STEPS, LUCK_STEPS, colour) for n in (-steps, steps))
    return [*reversed(bad), Span("│", "faint"), *good]
