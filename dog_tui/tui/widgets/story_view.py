"""The story beside the board. It keeps the latest turns in view, and lends its room to options."""

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip

from dog_tui.tui.drawing.cell_grid import CellGrid, spans_width
from dog_tui.tui.drawing.option_list import OptionList, draw_option_list, rows_for
from dog_tui.tui.widgets.grid_view import GridView, changed_regions, strip_of
from dog_tui.tui.widgets.text_log import LaidOut, Passage, Row, TextLog

_ROWS_KEPT, _TALL = 3, 10  # A tall story keeps so many rows, however long the list.
_WIDTH_FOR_PAIRS = 70
_SPARE_TURNS = 2  # Beyond once round the table, since a new round may change who leads.


class StoryView(TextLog):
    """A click on an option gives its target. Lending changes no layout, which would be slow."""

    def __init__(self) -> None:
        super().__init__(id="story")
        self.options: OptionList | None = None
        self.grid = CellGrid(0, 0)  # Shown in place of the story while there are options.
        self._set_aside: OptionList | None = None
        self._digest: list[Row] | None = None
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
        self._digest = None
        if self.options:
            self._draw_options()

    def arranged(self, passages: Sequence[Passage]) -> LaidOut:
        """What lies between the latest turns shrinks, the oldest first, until all are in view."""
        first = self._first_of_the_latest(passages)
        latest = list(passages[first:])
        turns = [index for index, passage in enumerate(latest) if passage.is_turn]
        for index in range(turns[0], turns[-1] + 1) if turns else ():
            if len(self.stacked(latest[turns[0] :]).rows) <= self.size.height:
                break
            latest[index] = latest[index].in_a_line()
        laid_out = self.stacked([*passages[:first], *latest])
        if turns and len(self.stacked(latest[turns[0] :]).rows) > self.size.height:
            return self._in_pairs(laid_out, [*passages[:first], *latest])
        return laid_out

    def _first_of_the_latest(self, passages: Sequence[Passage]) -> int:
        most = (self.marks.rules.seats if self.marks else 0) + _SPARE_TURNS
        first = len(passages)
        while first and most and not passages[first - 1].is_old:
            first -= 1
            most -= passages[first].is_turn
        return first

    def _in_pairs(self, laid_out: LaidOut, passages: Sequence[Passage]) -> LaidOut:
        """Under a wide board there are fewer rows than players, and room for two turns in each."""
        half = self.columns // 2
        if self.columns < _WIDTH_FOR_PAIRS:
            return laid_out
        rows: list[Row] = []
        starts, has_room = [], False
        for passage in passages:
            own = self.wrapped(passage)
            is_short = passage.is_a_line and spans_width(own[0]) < half
            if is_short and has_room:
                gap = own[0][0]._replace(text=" " * (half - spans_width(rows[-1])))
                own, has_room = [[*rows.pop(), gap, *own[0]]], False
            else:
                has_room = is_short or (has_room and not own)
            starts += [len(rows)] * len(passage.lines)
            rows += own
        return LaidOut(rows, starts)

    def _draw_options(self) -> None:
        old, self.grid = self.grid, CellGrid(*(self.size if self.options else (0, 0)))
        if self.options and self.size:
            columns, rows = self.size
            most = rows - _ROWS_KEPT * (rows >= _TALL)
            digest = self._latest_in_short()
            kept = rows - rows_for(self.options, columns, most, rows - len(digest))
            digest = digest[-kept:] if kept else []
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

    def _latest_in_short(self) -> list[Row]:
        if self._digest is None:
            passages = self.passages
            latest = [each.in_a_line() for each in passages[self._first_of_the_latest(passages) :]]
            self._digest = self._in_pairs(self.stacked(latest), latest).rows
        return self._digest
