"""The top row: a badge that says where I am or whose turn it is, a detail, and the standings."""

from collections.abc import Sequence

from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.text_cells import first_that_fits, width
from dog_tui.tui.style.palette import AUTO
from dog_tui.tui.widgets.grid_view import GridView


def badge(text: str, colour: str = "badge") -> Span:
    return Span(f" {text} ", AUTO, colour, bold=True)


class StatusBar(GridView):
    _badge = Span("")
    _details: Sequence[str] = ("",)
    _standings: Sequence[Sequence[Span]] = ()

    def show(self, badge: Span, *details: str, standings: Sequence[Sequence[Span]] = ()) -> None:
        """Details and standings go from the longest wording to the shortest."""
        self._badge, self._details, self._standings = badge, details or ("",), standings
        self.redraw_if_changed(badge, details, standings)

    def draw(self) -> CellGrid:
        grid = CellGrid(*self.size, "track")
        x = grid.write(0, 0, self._badge) + 1
        room = grid.width - x - 1
        fitting = [each for each in self._standings if spans_width(each) <= room]
        beside_detail = [
            each for each in fitting if spans_width(each) + width(self._details[-1]) + 2 <= room
        ]
        right = next(iter(beside_detail or fitting[-1:]), ())
        grid.write(grid.width - 1 - spans_width(right), 0, *right)
        room -= spans_width(right) + 2 * bool(right)
        if room >= min(12, width(self._details[-1])):
            grid.write(x, 0, Span(first_that_fits(room, *self._details)), room=room)
        return grid
