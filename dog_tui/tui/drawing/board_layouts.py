"""The boards as data: one shape for each number of seats and size of window.

A shape gives each seat's 16 steps by compass, from its start to the next seat's, beginning with
the seat at the bottom. A barn branches off to the left of the way.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from textual.geometry import Offset, Region, Size

from dog_engine.board import MARBLES
from dog_engine.variant import FIELDS_PER_SEAT

_COMPASS = {"N": Offset(0, -1), "E": Offset(1, 0), "S": Offset(0, 1), "W": Offset(-1, 0)}
_QUARTER_TURN = str.maketrans("ENWS", "NWSE")


class LabelPlace(Enum):
    CORNERS = auto()
    OUTSIDE = auto()  # Above or below the seat's start.
    INSIDE = auto()  # Beside the barn, in a ring that is hollow.


@dataclass(frozen=True)
class BoardLayout:
    shape: tuple[str, ...]
    size: Size  # In cells, with the players' labels.
    hole: Size  # From one hole to the next.
    rim: Size  # The wood around the lane, in columns and half rows.
    labels: LabelPlace
    label_size: Size
    drop: int = 0  # Rows that the board lies below the centre.
    corner_label: Size | None = None  # For a label with no room under its start.

    @property
    def seats(self) -> int:
        return len(self.shape)

    @cached_property
    def steps(self) -> tuple[Offset, ...]:
        """The direction out of each hole."""
        legs = re.findall(r"([NESW]+)(\d+)", " ".join(self.shape))
        return tuple(
            sum((_COMPASS[letter] for letter in way), Offset(0, 0))
            for way, count in legs
            for _ in range(int(count))
        )

    @cached_property
    def lane(self) -> tuple[Offset, ...]:
        """The middle cell of each hole, from the start of the seat at the bottom."""
        holes = [Offset(0, 0)]
        for step in self.steps[:-1]:
            holes.append(holes[-1] + self.scaled(step))
        xs, ys = [hole.x for hole in holes], [hole.y for hole in holes]
        shift = Offset(
            (self.size.width - 1 - min(xs) - max(xs)) // 2,
            (self.size.height - 1 - min(ys) - max(ys)) // 2 + self.drop,
        )
        return tuple(hole + shift for hole in holes)

    @cached_property
    def barns(self) -> tuple[tuple[Offset, ...], ...]:
        """Each seat's, from the door to the back."""
        return tuple(
            tuple(self.lane[start] + self.inwards(start) * depth for depth in range(1, MARBLES + 1))
            for start in range(0, len(self.lane), FIELDS_PER_SEAT)
        )

    @cached_property
    def bounds(self) -> Region:
        """Around the middle cells of the lane."""
        return Region.from_union([Region(*hole, 1, 1) for hole in self.lane])

    @property
    def has_room_for_card(self) -> bool:
        """Whether the last card can lie in the middle three rows high."""
        return self.size.height >= 25 and self.seats > 2

    @property
    def middle(self) -> Offset:
        return self.bounds.offset + Offset(self.bounds.width // 2, self.bounds.height // 2)

    def scaled(self, step: Offset) -> Offset:
        return Offset(step.x * self.hole.width, step.y * self.hole.height)

    def inwards(self, hole: int) -> Offset:
        """One hole to the left of the way."""
        step = self.steps[hole]
        return self.scaled(Offset(step.y, -step.x))

    def label_region(self, position: int) -> Region:
        """`position` counts the seats from the one at the bottom."""
        width, height = self.label_size
        start, right, bottom = self.lane[position * FIELDS_PER_SEAT], *self.size
        is_below = start.y > self.middle.y
        if self.labels is LabelPlace.INSIDE:
            towards_right = start.x <= self.middle.x if is_below else start.x < self.middle.x
            x = start.x + 2 if towards_right else start.x - 1 - width
            return Region(x, start.y - 1 - height if is_below else start.y + 2, width, height)
        if self.labels is LabelPlace.CORNERS:
            # Labels keep off the edge where they have the room.
            across, down = int(self.label_size in (_CORNER, _WIDE_ROSTER)), self.hole.height - 1
            x = right - width - across if position < 2 else across
            return Region(x, bottom - height - down if position in (0, 3) else down, width, height)
        rim = self.rim.height + self.hole.height - 1
        y = start.y + 2 + rim // 2 if is_below else start.y - (rim + 1) // 2 - height
        if y + height > bottom:
            width, height = self.corner_label or self.label_size
            return Region(right - width - 1, bottom - height, width, height)
        return Region(max(0, min(start.x - width // 2, right - width)), y, width, height)


def _four_times(first: str) -> tuple[str, ...]:
    shape = [first]
    while len(shape) < 4:
        shape.append(shape[-1].translate(_QUARTER_TURN))
    return tuple(shape)


_TWO = ("E3 NE3 N4 NW3 W3", "W3 SW3 S4 SE3 E3")
_THREE = ("E2 N2 NE5 N5 W2", "W2 S3 W6 N3 W2", "W2 S5 SE5 S2 E2")
_CROSS, _STAR = _four_times("E2 N6 E6 N2"), _four_times("E2 N4 NE4 E4 N2")
_BROAD_CROSS = _four_times("E2 N5 NE2 E5 N2")
_LOWER_BAY, _UPPER_BAY = "E2 N3 E6 S3 E2", "W2 S3 W6 N3 W2"
_FIVE = (_LOWER_BAY, "E2 N5 NW5 N2 W2", _UPPER_BAY, "W2 S2 SW5 S5 E2", _LOWER_BAY)
_SIX = (_LOWER_BAY, "E2 N12 W2", _UPPER_BAY, _UPPER_BAY, "W2 S12 E2", _LOWER_BAY)
_RING_OF_FIVE = ("E16", "E2 N4 NW8 W2", "W16", "W2 SW8 S4 E2", "E16")
_RING_OF_SIX = ("E16", "E2 NE1 N10 NW1 W2", "W16", "W16", "W2 SW1 S10 SE1 E2", "E16")

_LARGE, _WIDE, _NORMAL, _NARROW = Size(6, 2), Size(5, 1), Size(3, 1), Size(2, 1)
_ROSTER, _WIDE_ROSTER, _CORNER, _WINDOW = Size(19, 5), Size(23, 5), Size(16, 6), Size(14, 4)
_CORNERS, _OUTSIDE, _INSIDE = LabelPlace

# For each number of seats, the largest first.
LAYOUTS = (
    BoardLayout(_TWO, Size(89, 37), _LARGE, Size(4, 3), _OUTSIDE, _WIDE_ROSTER),
    BoardLayout(_TWO, Size(73, 25), _WIDE, Size(3, 2), _OUTSIDE, _ROSTER),
    BoardLayout(_TWO, Size(53, 25), _NORMAL, Size(3, 2), _OUTSIDE, _ROSTER),
    BoardLayout(_TWO, Size(45, 17), _NORMAL, Size(2, 1), _OUTSIDE, Size(43, 2)),
    BoardLayout(_TWO, Size(39, 17), _NORMAL, Size(0, 1), _OUTSIDE, Size(37, 2)),
    BoardLayout(_THREE, Size(101, 39), _LARGE, Size(4, 2), _OUTSIDE, _WIDE_ROSTER),
    BoardLayout(_THREE, Size(81, 25), _WIDE, Size(2, 1), _OUTSIDE, _ROSTER),
    BoardLayout(_THREE, Size(57, 25), _NORMAL, Size(2, 1), _OUTSIDE, _ROSTER),
    BoardLayout(_THREE, Size(53, 17), _NORMAL, Size(2, 1), _OUTSIDE, Size(24, 2), 1, Size(15, 4)),
    BoardLayout(_THREE, Size(39, 17), _NARROW, Size(1, 1), _OUTSIDE, Size(18, 2), 1, Size(12, 3)),
    BoardLayout(_BROAD_CROSS, Size(123, 41), _LARGE, Size(4, 2), _CORNERS, _WIDE_ROSTER),
    BoardLayout(_STAR, Size(73, 25), _NORMAL, Size(3, 2), _CORNERS, _ROSTER),
    BoardLayout(_CROSS, Size(61, 21), _NORMAL, Size(2, 1), _CORNERS, _ROSTER),
    BoardLayout(_CROSS, Size(53, 17), _NORMAL, Size(1, 0), _CORNERS, _CORNER),
    BoardLayout(_CROSS, Size(39, 17), _NARROW, Size(0, 0), _CORNERS, Size(13, 6)),
    BoardLayout(_FIVE, Size(157, 39), _LARGE, Size(3, 2), _OUTSIDE, _WIDE_ROSTER),
    BoardLayout(_FIVE, Size(81, 25), _NORMAL, Size(2, 1), _OUTSIDE, _ROSTER),
    BoardLayout(_RING_OF_FIVE, Size(77, 13), _NARROW, Size(1, 2), _INSIDE, _WINDOW),
    BoardLayout(_SIX, Size(157, 39), _LARGE, Size(3, 2), _OUTSIDE, _WIDE_ROSTER),
    BoardLayout(_SIX, Size(81, 25), _NORMAL, Size(2, 1), _OUTSIDE, _ROSTER),
    BoardLayout(_RING_OF_SIX, Size(79, 13), _NARROW, Size(1, 2), _INSIDE, _WINDOW),
)
# For a phone, which is narrow and tall. A terminal of that width does better with the story.
UPRIGHT_LAYOUTS = (
    BoardLayout(_CROSS, Size(41, 17), _NARROW, Size(0, 0), _CORNERS, Size(14, 6)),
    *(
        BoardLayout(shape, Size(53, 14 + 2 * rows), _NARROW, Size(1, 0), _OUTSIDE, Size(16, rows))
        for shape in (_FIVE, _SIX)
        for rows in (4, 3, 2)
    ),
)


def largest_layout(
    seats: int, room: Size, among: Sequence[BoardLayout] = LAYOUTS
) -> BoardLayout | None:
    """None where no board fits whole."""
    fitting = (
        layout
        for layout in among
        if layout.seats == seats
        and layout.size.width <= room.width
        and layout.size.height <= room.height
    )
    return next(fitting, None)
