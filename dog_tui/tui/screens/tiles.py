"""A menu as groups of tiles, each group with its name and score."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from dog_tui.flows.front_end import Group, Mark, Option, Pick
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.screens.page import ChoiceScreen
from dog_tui.tui.widgets.grid_view import GridView
from dog_tui.tui.widgets.paragraph import Paragraph
from dog_tui.tui.widgets.tile_grid import TILES_IN_VIEW, Tile, TileGrid, TileRow

_OTHER_ROWS = 13  # The bars, the lane and the frame around the page, and what is said of a tile.
# A sign, its twin for ASCII, and its colour.
_MARKS = {
    Mark.STAR: ("★", "*", "accent"),
    Mark.DONE: ("✓", "+", "homecoming"),
    Mark.OPEN: ("?", "?", "warning"),
}


class TileScreen(ChoiceScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "sideways(1)", "choose", key_display="←→"),
        Binding("down", "up_or_down(1)", "row", key_display="↑↓"),
        Binding("enter", "select", "select"),
        Binding("left", "sideways(-1)", show=False),
        Binding("up", "up_or_down(-1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.tiles = TileGrid()
        self._problems, self._about = Paragraph(classes="problem"), Paragraph(classes="about")

    @property
    def cursor(self) -> str:
        return self.tiles.current

    def point_at(self, option: str) -> None:
        self.tiles.current = option
        self.show()

    def compose_page(self) -> Widget:
        return Vertical(self._problems, self.tiles, self._about, classes="panel")

    def on_mount(self) -> None:
        self.tiles.current = self.offered.cursor

    def show(self) -> None:
        menu = self.offered
        self.set_class(self.app.size.height < 2 * len(menu.groups) + _OTHER_ROWS, "-crowded")
        self._problems.show(*menu.problems)
        self.tiles.show([row for group in menu.groups for row in self._rows(group)])
        about = next(option.about for option in menu.options if option.id == self.cursor)
        self._about.show(*about.splitlines())
        super().show()

    def action_sideways(self, step: int) -> None:
        self.tiles.move_sideways(step)
        self.show()

    def action_up_or_down(self, step: int) -> None:
        self.tiles.move_down(step)
        self.show()

    def action_select(self) -> None:
        self.answer(Pick(self.cursor))

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        if not message.is_stale and self.is_active:
            self.answer(Pick(str(message.target)))

    def _rows(self, group: Group) -> Iterator[TileRow]:
        """Each group has two. The last group's second is for the buttons."""
        options = self.offered.options
        tiles = [self._tile(option) for option in options if option.group == group.id]
        upper, lower = tiles[:TILES_IN_VIEW], tiles[TILES_IN_VIEW:]
        if group == self.offered.groups[-1]:
            upper, lower = tiles, [self._tile(option) for option in options if not option.group]
        notes = [*group.note, "", ""]
        yield TileRow(Span(group.name, "chapter", bold=True), upper, notes[0], opens_group=True)
        yield TileRow(Span(group.score, "faint"), lower, notes[1])

    def _tile(self, option: Option) -> Tile:
        mark = Span("")
        if option.mark:
            sign, twin, colour = _MARKS[option.mark]
            mark = Span(twin if self.app.settings.ascii else sign, colour)
        return Tile(option.id, option.label, mark, option.value, is_button=not option.group)
