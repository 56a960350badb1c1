"""The board with its players around it. It animates moves, and nothing ever waits for that."""

from collections.abc import Iterator, Sequence

from textual.timer import Timer

from dog_engine.dogs import Pack
from dog_engine.events import Played
from dog_tui.tui.drawing.animation import TimedFrame, frames_of
from dog_tui.tui.drawing.board import BoardFrame, BoardPainter
from dog_tui.tui.drawing.board_layouts import BoardLayout
from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.drawing.empty_board import EmptyBoard
from dog_tui.tui.drawing.player_labels import PlayerLabel, draw_player_label
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.widgets.grid_view import GridView

_REACTION_SECONDS = 4.0


class BoardView(GridView):
    """A click gives a `Hole`, or a `Dog` from a player's label."""

    board_layout: BoardLayout | None = None
    animated: BoardFrame | None = None  # Shown in place of the present.
    _state: tuple[SeatMarks, BoardFrame, Sequence[PlayerLabel]] | None = None
    empty: EmptyBoard | None = None
    _labelled: tuple[object, CellGrid] | None = None
    _timer: Timer | None = None

    def __init__(self) -> None:
        super().__init__()
        self._reactions: dict[int, tuple[str, Timer]] = {}

    def show(self, marks: SeatMarks, frame: BoardFrame, labels: Sequence[PlayerLabel]) -> None:
        self._state = marks, frame, labels
        self.redraw_if_changed(self._state, self.board_layout)

    def animate_moves(self, marks: SeatMarks, pack_after: Pack, moves: Sequence[Played]) -> None:
        if self.app.settings.animation and self.display:
            self._play(frames_of(marks.rules, pack_after, moves))

    def show_reaction(self, seat: int, text: str) -> None:
        """For a moment, beside the seat."""
        if earlier := self._reactions.get(seat):
            earlier[1].stop()
        timer = self.set_timer(_REACTION_SECONDS, lambda: self._end_reaction(seat))
        self._reactions[seat] = text, timer
        self.redraw()

    def skip_animation(self) -> None:
        if self.animated:
            self._play(iter(()))

    def draw(self) -> CellGrid:
        if self._state is None or (empty := self._empty_board(self._state[0])) is None:
            return CellGrid(*self.size, "felt")
        if empty != self.empty:
            self.empty = empty  # It keeps its drawing.
        assert self.empty
        _, frame, labels = self._state
        frame = self.animated or frame
        labels = [
            label._replace(reaction=self._reactions[seat][0]) if seat in self._reactions else label
            for seat, label in enumerate(labels)
        ]
        if self._labelled is None or self._labelled[0] != (self.empty, frame.pack, labels):
            grid = self.empty.grid.copy()
            for seat, label in enumerate(labels):
                draw_player_label(grid, self.empty, seat, label, frame.pack)
            self._labelled = (self.empty, frame.pack, labels), grid
        return BoardPainter(self.empty, frame, self._labelled[1].copy()).paint()

    def _end_reaction(self, seat: int) -> None:
        del self._reactions[seat]
        self.redraw()

    def _empty_board(self, marks: SeatMarks) -> EmptyBoard | None:
        layout = self.board_layout
        if layout is None or layout.seats != marks.rules.seats:
            return None
        return EmptyBoard(layout, self.size, marks, self.app.catalog)

    def _play(self, frames: Iterator[TimedFrame]) -> None:
        if self._timer:
            self._timer.stop()
        self.animated, seconds = next(frames, (None, 0))
        if self.animated:
            self._timer = self.set_timer(seconds, lambda: self._play(frames))
        self.redraw()
