"""Board, story, hand and move panel, sharing the window: the best board that fits whole."""

from typing import NamedTuple

from textual.containers import Container, Vertical
from textual.geometry import Size

from dog_tui.tui.drawing.board_layouts import BoardLayout, largest_layout
from dog_tui.tui.widgets.board_view import BoardView
from dog_tui.tui.widgets.hand_view import HandView, hand_width
from dog_tui.tui.widgets.move_panel import MovePanel
from dog_tui.tui.widgets.paragraph import Paragraph
from dog_tui.tui.widgets.story_view import StoryView

_LEAST_STORY_WIDTH, _LEAST_STORY_ROWS = 27, 2
_LEAST_WIDTH_FOR_CARDS = 66  # Below this the hand is one row, above the options.
_TALL_PLAY_ROWS, _PLAY_ROWS = 6, 4


class Arrangement(NamedTuple):
    board: BoardLayout | None
    play_rows: int  # For the hand and the options.
    story: Size
    story_is_beside: bool


def arrange(room: Size, seats: int) -> Arrangement:
    """Without room for a board, the story takes its place."""
    is_tall = room.height >= 27 and room.width >= 100
    play_rows = _TALL_PLAY_ROWS if is_tall else min(_PLAY_ROWS, max(2, room.height - 2))
    stage = Size(room.width, max(0, room.height - play_rows))
    if board := largest_layout(seats, stage - (_LEAST_STORY_WIDTH, 0)):
        spare = stage.width - board.size.width
        columns = min(spare, max(_LEAST_STORY_WIDTH, min(spare - 2, stage.width * 36 // 100, 64)))
        return Arrangement(board, play_rows, Size(columns, stage.height), True)
    board = largest_layout(seats, stage)
    rows = stage.height - (board.size.height if board else 0)
    if board and rows < _LEAST_STORY_ROWS:
        rows = 0
    return Arrangement(board, play_rows, Size(stage.width, rows), False)


class GameArea(Vertical):
    def __init__(self) -> None:
        self.board, self.hand, self.panel = BoardView(), HandView(), MovePanel()
        self.story = StoryView()
        self.chat, self.lesson = Paragraph(id="chat"), Paragraph(id="lesson")
        self.side = Vertical(self.story, self.chat, self.lesson, id="side")
        stage = Container(self.board, self.side, id="stage")
        self._play = Container(self.hand, self.panel, id="play")
        super().__init__(stage, self._play)
        self._fitted_to: object = None
        self.panel_size = Size(0, 0)
        self.arrangement = Arrangement(None, 0, Size(0, 0), False)

    def fit(self, room: Size, seats: int, most_cards: int, outlined: bool) -> None:
        if self._fitted_to == (room, seats, most_cards, outlined):
            return
        self._fitted_to = room, seats, most_cards, outlined
        self.arrangement = arrange(room, seats)
        board, play_rows, story, beside = self.arrangement
        narrow = room.width < _LEAST_WIDTH_FOR_CARDS or play_rows < _PLAY_ROWS
        self.update_classes(
            {"-beside": beside, "-narrow": narrow, "-wide": story.width > 34 and beside}
        )
        self.board.board_layout = board
        self.board.display = board is not None
        self.side.display = story.height > 0
        self.side.styles.width, self.side.styles.height = story
        self._play.styles.height = play_rows
        self.hand.display = most_cards > 0
        cards = hand_width(most_cards, play_rows, outlined) if most_cards else 0
        self.hand.styles.width = room.width if narrow else cards
        self.panel_size = room - (cards, room.height - play_rows)
        if narrow:
            self.panel_size = Size(room.width, play_rows - bool(most_cards))
        self.hand.styles.height = 1 if narrow else play_rows
