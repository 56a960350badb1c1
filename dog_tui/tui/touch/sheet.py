"""The one layout of every screen: a status bar, a scene, a text, and controls at the bottom.

Upright, they lie one under the other. On its side, the scene has the left of the phone. The
controls take the rows that they need from the text, so that the lowest never move.
"""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from dog_tui.tui.drawing.board_layouts import LAYOUTS, UPRIGHT_LAYOUTS, largest_layout
from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.drawing.paragraphs import rows_needed
from dog_tui.tui.phone import THUMB, Phone, Pixels
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.touch.controls import (
    Band,
    Button,
    Canvas,
    Control,
    Edge,
    Paragraphs,
    Pressable,
    Words,
    rows_of,
)
from dog_tui.tui.widgets.board_view import BoardView
from dog_tui.tui.widgets.grid_view import GridView
from dog_tui.tui.widgets.status_bar import StatusBar
from dog_tui.tui.widgets.story_view import StoryView

COLUMNS = 43  # Six cards with a large rank each.
_MOST_ROWS = 45
_ROWS_A_THUMB, _THUMBS_ACROSS = 3, 7
_ROWS_UNDER_BOARD = 26  # A larger board than the smallest has to leave so many.
_ROWS_FOR_EDGE = 5
_BOARDS = sorted((*LAYOUTS, *UPRIGHT_LAYOUTS), key=lambda layout: -layout.size.area)


class Space(NamedTuple):
    """What the text and the controls have to share."""

    columns: int
    rows: int
    target: Size

    def band(self, *controls: Control, weights: Sequence[int] = ()) -> Band:
        return Band(controls, self.target.height, weights)

    def words(self, paragraphs: Paragraphs, least: int = 0) -> Band:
        return Band([Words(paragraphs)], max(least, rows_needed(paragraphs, self.columns - 2)))

    def grid(self, buttons: Sequence[Button], rows: int) -> list[Band]:
        """In as few columns as fit them into the rows, and no more than their labels allow."""
        widest = max([self.target.width, *(button.least_width for button in buttons)])
        wanted = ceil(len(buttons) / max(1, rows // self.target.height))
        across = max(1, min(wanted, (self.columns - 1) // widest))
        across = ceil(len(buttons) / ceil(len(buttons) / across)) if buttons else 1
        return self.side_by_side(buttons, across)

    def side_by_side(self, controls: Sequence[Control], across: int) -> list[Band]:
        filled = [*controls, *[Words([])] * (-len(controls) % across)]
        return [self.band(*filled[at : at + across]) for at in range(0, len(filled), across)]


class Pad(GridView):
    """The controls. It acts on a tap at once, so that the next finds what this one led to."""

    bands: Sequence[Band] = ()

    def draw(self) -> CellGrid:
        assert self.app.phone
        grid = CellGrid(*self.size, "track")
        canvas = Canvas(grid, self.app.palette, self.app.phone.target)
        y = grid.height - rows_of(self.bands)
        for band in self.bands:
            band.draw(canvas, y)
            y += band.rows
        return grid

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()
        if (found := self.grid.target_at(event.x, event.y)) and isinstance(found[1], Pressable):
            found[1].press()


class Sheet(BaseScreen):
    """A subclass fills in the status bar, the scene and the text, and lists its controls."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.scene: Widget | None = None
        self.status_bar, self.text, self.pad = StatusBar(), StoryView(), Pad()
        self._places: dict[Widget, Region] = {}
        self._first = self._hidden_bands = 0  # Of those that scroll.
        self._topic: object = None

    def compose(self) -> ComposeResult:
        yield from filter(None, (self.status_bar, self.scene, self.text, self.pad))

    @property
    def phone(self) -> Phone:
        assert self.app.phone
        return self.app.phone

    @property
    def seats(self) -> int | None:
        """Of the board, if the scene is one."""
        return None

    @property
    def text_rows(self) -> int:
        return self._places[self.text].height

    def scene_rows(self, room: Size) -> int:
        """While the phone is upright."""
        return room.height // 3

    def text_region(self, free: Region) -> Region:
        return free

    def fill(self) -> None:
        raise NotImplementedError

    def controls(self, space: Space) -> list[Band]:
        raise NotImplementedError

    def show(self) -> None:
        if self.is_active and not self.is_modal:  # A dialog keeps the cells of the screen under it.
            self.phone.fit(partial(_least_size, _scene_columns(self.seats)))
        scene, rest = self._split(self.phone.size.region.shrink((1, 0, 0, 0)))
        self.fill()
        self._hidden_bands = 0
        self.pad.bands = self.controls(Space(*rest.size, self.phone.target))
        if rest.height - rows_of(self.pad.bands) >= _ROWS_FOR_EDGE and self.text.display:
            self.pad.bands = [Band([Edge()], 1), *self.pad.bands]
        rows = rows_of(self.pad.bands)
        text = self.text_region(rest.shrink((0, 0, min(rows, rest.height), 0)))
        pad = Region(rest.x, rest.bottom - rows, rest.width, rows)
        for widget, region in ((self.scene, scene), (self.text, text), (self.pad, pad)):
            if widget:
                self._place(widget, region)
        if self.pad.size == pad.size:  # Otherwise it is drawn with its new size.
            self.pad.redraw()

    def scrolled(
        self, space: Space, bands: Sequence[Band], rows: int, topic: object = None
    ) -> list[Band]:
        """As many as fit the rows, with arrows to the others. A new topic begins at the top."""
        if topic != self._topic:
            self._first, self._topic = 0, topic
        if rows_of(bands) <= rows:
            return list(bands)
        count = max(1, rows // space.target.height - 1)
        self._hidden_bands = len(bands) - count
        first = self._first = min(self._first, self._hidden_bands)
        up = Button("▲", partial(self._scroll, -count) if first else None)
        down = Button("▼", partial(self._scroll, count) if first < self._hidden_bands else None)
        return [*bands[first : first + count], space.band(up, down)]

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(-1)

    def _scroll(self, bands: int) -> None:
        if (
            self._hidden_bands
            and (first := max(0, min(self._first + bands, self._hidden_bands))) != self._first
        ):
            self._first = first
            self.show()

    def _split(self, whole: Region) -> tuple[Region, Region]:
        """Into the scene and the rest."""
        if self.scene is None:
            return Region(), whole
        viewport, seats = self.phone.viewport, self.seats
        if viewport.width > viewport.height:
            for_thumbs = max(COLUMNS, _THUMBS_ACROSS * self.phone.target.width + 1)
            columns = min(max(whole.width // 2, for_thumbs), whole.width - _scene_columns(seats))
            scene, rest = whole.split_vertical(-columns)
            self._choose_board(scene.size, scene.size)
            return scene, rest
        rows = self._choose_board(whole.size - (0, _ROWS_UNDER_BOARD), whole.size)
        return whole.split_horizontal(rows or self.scene_rows(whole.size))

    def _choose_board(self, wished: Size, most: Size) -> int:
        """Returns its rows, or 0 for another scene."""
        if not (isinstance(self.scene, BoardView) and self.seats):
            return 0
        layout = largest_layout(self.seats, wished, _BOARDS) or largest_layout(
            self.seats, most.with_height(_smallest_board(self.seats).height), _BOARDS
        )
        self.scene.board_layout = layout
        return layout.size.height if layout else 0

    def _place(self, widget: Widget, region: Region) -> None:
        if self._places.get(widget) != region:
            self._places[widget] = region
            styles = widget.styles
            styles.position, styles.offset = "absolute", region.offset
            styles.width, styles.height = region.size


def _smallest_board(seats: int) -> Size:
    sizes = (layout.size for layout in _BOARDS if layout.seats == seats)
    return min(sizes)


def _scene_columns(seats: int | None) -> int:
    return max(COLUMNS, _smallest_board(seats).width) if seats else COLUMNS


def _least_size(scene: int, viewport: Pixels) -> Size:
    """No row is so low that three would not make a target."""
    rows = min(_MOST_ROWS, int(viewport.height * _ROWS_A_THUMB / THUMB))
    if viewport.width <= viewport.height:
        return Size(scene, rows)
    for_scene = max(viewport.width - _THUMBS_ACROSS * THUMB, viewport.width / 3)
    return Size(max(scene + COLUMNS, ceil(scene * viewport.width / for_scene)), rows)
