"""The shapes of the board, seen from the seat at the bottom.

Seats and fields here count from that seat and its start. A marble is two characters wide, with
one to spare on either side; `pitch` is the distance from one field to the next.
"""

from functools import cache
from typing import NamedTuple

from dog_engine.board import MARBLES
from dog_engine.variant import FIELDS_PER_SEAT
from dog_tui.geometry.box import Box

Point = tuple[int, int]
E, NE, N, NW = (1, 0), (1, -1), (0, -1), (-1, -1)
W, SW, S, SE = (-1, 0), (-1, 1), (0, 1), (1, 1)


class Plaque(NamedTuple):
    """Where a player's details go."""

    name: Box
    cards: Box
    status: Box
    home: Box


class Ring(NamedTuple):
    pitch: int
    width: int
    height: int
    track: tuple[Point, ...]
    barns: tuple[tuple[Point, ...], ...]
    plaques: tuple[Plaque, ...]
    middle: Box  # Free for the last card played, or for the story.


@cache
def four_seats(pitch: int, bevel: int) -> Ring:
    """A square of 17 rows, or with `bevel` fields across each corner, an octagon of 17 + bevel."""
    side, size = FIELDS_PER_SEAT - bevel, FIELDS_PER_SEAT + bevel + 1
    half = size // 2
    legs = [(E, side // 2), (NE, bevel), (N, side), (NW, bevel), (W, side)]
    legs += [(SW, bevel), (S, side), (SE, bevel), (E, side // 2)]
    centre = 1 + half * pitch
    width = 9 if pitch == 2 else 19
    gap = 2 + bevel // 4
    left, right = centre - gap - width + 1, centre + gap + 2
    top = half - 6
    low = half + (3 if pitch == 2 else 4)
    corners = [(right, low), (right, top), (left, top), (left, low)]
    middle = Box(centre - 6, half - 2, 14, 5)
    plaques = [_plaque(x, y, width) for x, y in corners]
    return _ring(pitch, (half, size - 1), legs, [N, W, S, E], plaques, middle)


@cache
def six_seats_square(pitch: int) -> Ring:
    legs = [(E, 12), (N, 24), (W, 24), (S, 24), (E, 12)]
    centre, width = 1 + 12 * pitch, 19
    left, right = 2 + pitch, 1 + 24 * pitch - 2 - width
    corners = [(centre + 4, 21), (right, 15), (right, 6), (centre - 1 - width, 1)]
    corners += [(left, 6), (left, 15)]
    plaques = [_plaque(x, y, width) for x, y in corners]
    return _ring(pitch, (12, 24), legs, [N, W, W, S, E, E], plaques, Box(centre - 6, 10, 14, 5))


@cache
def six_seats_notched(pitch: int) -> Ring:
    """96 fields in 17 rows: the track dips in at the top and the bottom."""
    legs = [(E, 4), (S, 4), (E, 8), (N, 16), (W, 8), (S, 4), (W, 8)]
    legs += [(N, 4), (W, 8), (S, 16), (E, 8), (N, 4), (E, 4)]

    def free(first: int, last: int, y: int) -> Box:
        """The room on a row between two columns of fields."""
        return Box(first * pitch + 4, y, (last - first) * pitch - 4)

    def notch(y: int) -> Plaque:
        return Plaque(free(8, 12, y), free(12, 16, y), free(8, 12, y + 1), free(12, 16, y + 1))

    def corner(right: bool, top: bool) -> Plaque:
        """The triangle beside a barn. Its widest row also holds the status."""
        wide, medium, tip = (
            free(16, 23 - index, y) if right else free(1 + index, 8, y).inset(1).moved(1, 0)
            for index, y in enumerate((1, 2, 3) if top else (15, 14, 13))
        )
        share = wide.width - 9 if top else 6
        first, status = wide._replace(width=share), Box(wide.x + share + 1, wide.y, 8)
        return Plaque(first, medium, status, tip) if top else Plaque(tip, medium, status, first)

    plaques = [notch(14), corner(right=True, top=False), corner(right=True, top=True)]
    plaques += [notch(1), corner(right=False, top=True), corner(right=False, top=False)]
    middle = free(0, 24, 5)._replace(height=7).inset(1)
    return _ring(pitch, (12, 12), legs, [S, NW, SW, N, SE, NE], plaques, middle)


def _plaque(x: int, y: int, width: int) -> Plaque:
    box = Box(x, y, width)
    if width < 19:
        return Plaque(box, box.row(1), box.row(2), box.row(3))
    return Plaque(box, Box(x, y + 1, 9), Box(x + 10, y + 1, width - 10), box.row(2))


def _ring(
    pitch: int,
    start: Point,
    legs: list[tuple[Point, int]],
    barn_ways: list[Point],
    plaques: list[Plaque],
    middle: Box,
) -> Ring:
    cells = [start]
    for (dx, dy), length in legs:
        for _ in range(length):
            cells.append((cells[-1][0] + dx, cells[-1][1] + dy))
    track = tuple((1 + column * pitch, row) for column, row in cells[:-1])
    barns = tuple(
        tuple((x + dx * pitch * depth, y + dy * depth) for depth in range(1, MARBLES + 1))
        for (x, y), (dx, dy) in zip(track[::FIELDS_PER_SEAT], barn_ways, strict=True)
    )
    width, height = max(x for x, _ in track) + 3, max(y for _, y in track) + 1
    return Ring(pitch, width, height, track, barns, tuple(plaques), middle)
