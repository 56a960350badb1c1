"""The story beside the board. It keeps the latest turns in view, and lends its room to options."""

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip

from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.option_list import OptionList, draw_option_list, rows_for
from dog_tui.tui.widgets.grid_view import GridView, changed_regions, strip_of
from dog_tui.tui.widgets.text_log import ROWS_FOR_GAPS, LaidOut, Passage, Row, TextLog

_ROWS_KEPT, _TALL = 3, 10  # A tall story keeps so many rows, however long the list.
_WIDTH_TO_RUN_ON = 70
_THEN = Span(" → ", "faint")
_MOST_TURNS = 36  # A whole round at six seats.
_SPARE_TURNS = 2  # Beyond once round the table, since a new round may change who leads.


class StoryView(TextLog):
    """A click on an option gives its target. Lending changes no layout, which would be slow."""

    def __init__(self) -> None:
        super().__init__(id="story")
        self.options: OptionList | None = None
        self.grid = CellGrid(0, 0)  # Shown in place of the story while there are options.
        self._set_aside: OptionList | None = None
        self._digests: dict[int, list[Row]] = {}  # By the rows that each may take.
        self._clicked_option = False
        self._drawn_with: object = None

    @property
    def allow_select(self) -> bool:
        return self.options is None

    def show_options(self, options: OptionList | None) -> None:
        if options != self._set_aside:
            self._set_aside = None
        if (options := None if self._set_aside else options) != self.options:
            self.options = options
            self._draw_options()

    def set_options_aside(self) -> None:
        """For something that is to be read whole. They come back as soon as they change."""
        self._set_aside = self.options or self._set_aside
        self.show_options(self._set_aside)

    def page(self, pages: float) -> None:
        self.set_options_aside()
        super().page(pages)

    def render_line(self, y: int) -> Strip:
        if self.options is None:
            strip = super().render_line(y)
            if y == self.size.height - 1 and self.has_more:  # In place of a scrollbar.
                more = Segment("▼", self.app.palette.style("accent", "background"))
                return Strip.join([strip.crop(0, self.columns), Strip([more])])
            return strip
        if self.grid.region.size != self.size:  # A resize is painted before it is announced.
            return Strip.blank(self.size.width, self.app.palette.style("text", "track"))
        return strip_of(self.grid.rows[y], self.app.palette)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        found = self.grid.target_at(event.x, event.y) if event.button == 1 else None
        self._clicked_option = found is not None
        if found:
            self.post_message(GridView.Clicked(self, found[1]))

    def on_click(self, event: events.Click) -> None:
        if self._clicked_option:  # A second click plays the move, and must not select the story.
            event.prevent_default()

    def lay_out(self, stay_at_end: bool = False) -> None:
        super().lay_out(stay_at_end)
        self._digests = {}
        if self.options:
            self._draw_options()

    def arranged(self, passages: Sequence[Passage]) -> LaidOut:
        """The turns since mine shrink, the oldest first, until all are in view or accounted for."""
        height, told = self.size.height, list(passages)
        first = self._first_of_the_latest(told)
        turns = [index for index in range(first, len(told)) if told[index].is_turn]
        if not turns:
            return self.stacked(told)
        # A tall story tells the newest turn in full, so that it is never a mere list.
        first, end = turns[0], turns[-1] + (height < _TALL)

        def rows_from(index: int) -> int:
            return len(self.stacked(told[index:]).rows)

        for index in range(first, end):
            if rows_from(first) <= height:
                break
            told[index] = told[index].in_a_line()
        if rows_from(first) <= height or first == end:
            return self.stacked(told)
        gap = height >= ROWS_FOR_GAPS
        if rows_from(end) + gap >= height:  # A new round's scenery has pushed them all out.
            told[end:-1] = [each.in_a_line() for each in told[end:-1]]
        if (room := height - rows_from(end) - gap) < 1:
            return self.stacked([*told[:end], *passages[end:]])
        digest, above = self._digest(told[first:end], room)
        before, after = self.stacked(passages[: first + above]), self.stacked(told[end:])
        rows = [*before.rows, *digest, *[[]] * gap]
        starts = [len(before.rows)] * sum(len(each.lines) for each in told[first + above : end])
        starts += [len(rows) + start for start in after.starts]
        return LaidOut(rows + after.rows, before.starts + starts)

    def _first_of_the_latest(self, passages: Sequence[Passage]) -> int:
        """Since my last turn or, for a spectator, about once round the table."""
        if self.marks is None:
            return len(passages)
        is_watching, first = self.marks.home_seat is None, len(passages)
        most = self.marks.rules.seats + _SPARE_TURNS if is_watching else _MOST_TURNS
        while first and most and not passages[first - 1].is_old:
            first -= 1
            most -= passages[first].is_turn
        return first

    def _digest(self, passages: Sequence[Passage], most: int) -> tuple[list[Row], int]:
        """At most so many rows, and how many passages reach up to the last that they leave out.

        The oldest go first, and news last. The first row counts the turns that have gone.
        """
        kept = dict(enumerate(passages))
        to_go = sorted(kept, key=lambda index: passages[index].lines[0].is_news)
        above = turns = 0
        while True:
            count = self.app.catalog("moves.line.left_out", count=turns)
            parts = [[[Span(f"↑ {count}", "accent")]]] if turns else []
            parts += filter(None, map(self.wrapped, kept.values()))
            rows = [row for part in parts for row in part]
            if len(rows) > most and self.columns >= _WIDTH_TO_RUN_ON:
                rows = _run_on(parts, self.columns)
            if len(rows) <= most or not to_go:
                return rows[:most], above
            above = max(above, to_go[0] + 1)
            turns += kept.pop(to_go.pop(0)).is_turn

    def _draw_options(self) -> None:
        old, self.grid = self.grid, CellGrid(*(self.size if self.options else (0, 0)))
        if self.options and self.size:
            columns, rows = self.size
            most = rows - (_ROWS_KEPT if rows >= _TALL else columns > _WIDTH_TO_RUN_ON)
            free = rows - len(self._latest_in_short(rows))
            digest = self._latest_in_short(rows - rows_for(self.options, columns, most, free))
            for y, row in enumerate(digest):
                self.grid.write(0, y, *row)
            room = Region(0, len(digest), columns, rows - len(digest))
            draw_option_list(self.grid, self.app.palette, room, self.options)
        if old.region == self.grid.region and self._drawn_with is self.app.palette:
            if changes := changed_regions(old, self.grid):
                self.refresh(*changes)
        else:
            self._drawn_with = self.app.palette
            self.refresh()

    def _latest_in_short(self, most: int) -> list[Row]:
        if most not in self._digests:
            passages = self.passages
            latest = [each.in_a_line() for each in passages[self._first_of_the_latest(passages) :]]
            self._digests[most], _ = self._digest(latest, most)
        return self._digests[most]


def _run_on(parts: Sequence[list[Row]], columns: int) -> list[Row]:
    """Under a wide board there are fewer rows than players. Arrows lead from turn to turn."""
    rows: list[Row] = []
    for part in parts:
        first = [span for span in part[0] if span.colour != "line"]  # A heading loses its rule.
        if rows and len(part) == 1 and spans_width([*rows[-1], _THEN, *first]) <= columns:
            rows[-1] = [*rows[-1], _THEN, *first]
        else:
            rows += [first, *part[1:]]
    return rows
