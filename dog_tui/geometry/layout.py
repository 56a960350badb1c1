"""Shares the game screen out: the best board that fits whole, and the rest around it."""

from functools import lru_cache
from typing import NamedTuple

from dog_tui.geometry.box import Box
from dog_tui.geometry.ring import Ring, four_seats, six_seats_notched, six_seats_square

CARD_WIDTH, CARD_HEIGHT = 8, 6  # With the gap, and a row for the chosen card to rise into.
_DOCK, _DRAWN_DOCK = 4, 1 + CARD_HEIGHT
_STORY_LEAST, _STORY_MOST, _ASKING_MOST = 28, 76, 80


class Layout(NamedTuple):
    header: Box
    stage: Box
    ring: Ring | None  # None where no board fits whole: the game is then shown in words.
    board: Box
    story: Box | None  # None beside a narrow board: the story then opens over it.
    hand: Box
    asking: Box  # The question and its answers. The prompt and the key hints follow.

    @property
    def story_inside(self) -> bool:
        return self.story is not None and self.board.holds(self.story.x, self.story.y)


@lru_cache(maxsize=8)
def game_layout(width: int, height: int, seats: int) -> Layout:
    drawn = width >= 110 and height >= 28
    rows = height - 3 - (_DRAWN_DOCK if drawn else _DOCK)
    ring, beside = _best_ring(width, rows, seats)
    if ring is None:
        drawn, rows = False, max(0, height - 3 - (_DOCK if height >= 12 else 3))
    elif not drawn:
        rows = max(ring.height, rows - 2)  # Spare rows go to the choices first.
    stage = Box(0, 1, width, rows)
    board, story = _stage(stage, ring, beside)
    dock = Box(0, stage.bottom, width, height - 2 - stage.bottom)
    if drawn:
        # The answers stand over the prompt. They also change most, and rows are sent from the left.
        cards = 6 * CARD_WIDTH + 2
        hand = Box(min(width - cards, _ASKING_MOST), dock.y, cards, dock.height)
        asking = Box(1, dock.y + 1, hand.x - 1, dock.height - 1)
    else:
        hand, asking = dock.row(0), dock.below(1).inset(1)
    return Layout(Box(0, 0, width), stage, ring, board, story, hand, asking)


def _best_ring(width: int, rows: int, seats: int) -> tuple[Ring | None, bool]:
    """The ring, and whether the story fits beside it."""
    if seats == 4:
        rings = [four_seats(pitch, bevel) for bevel in (8, 6, 4, 0) for pitch in (4, 3)]
        last_resorts = [four_seats(3, 0), four_seats(2, 0)]
    else:
        rings = [
            shape(pitch) for shape in (six_seats_square, six_seats_notched) for pitch in (4, 3)
        ]
        last_resorts = [six_seats_notched(3)]
    for ring in rings:
        # A finer board is not worth a cramped story.
        story = _STORY_LEAST if ring == last_resorts[0] else 42 if ring.pitch == 3 else 48
        if ring.height <= rows and ring.width + story <= width:
            return ring, True
    for ring in last_resorts:
        if ring.height <= rows and ring.width <= width:
            return ring, False
    return None, False


def _stage(stage: Box, ring: Ring | None, beside: bool) -> tuple[Box, Box | None]:
    if ring is None:
        return Box(0, 0, 0, 0), stage
    story_width = min(_STORY_MOST, stage.width - ring.width) if beside else 0
    margin = 2 if beside and story_width >= 44 else 0
    story_width -= 2 * margin
    room = stage.width - story_width
    x, y = (room - ring.width) // 2, stage.y + (stage.height - ring.height) // 2
    board = Box(x, y, ring.width, ring.height)
    if beside:
        return board, Box(stage.right - story_width, stage.y, story_width, stage.height)
    if ring.middle.width >= 2 * _STORY_LEAST:
        return board, ring.middle.moved(x, y).inset(1)
    return board, None
