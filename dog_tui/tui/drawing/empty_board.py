"""Draws the parts of the board that never move: wood, lane, holes, barns and landmarks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from dog_engine.board import BARN, Place, field_of, in_barn, start_field
from dog_engine.variant import FIELDS_PER_SEAT
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import LANDMARKS, landmark_field
from dog_tui.tui.drawing.board_layouts import BoardLayout, LabelPlace
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import width

_SIDES = ((1, 0), (0, -1), (-1, 0), (0, 1))
_ARROWS = ("↖↑↗", "← →", "↙↓↘")
_LONGEST_NARROW_LABEL = 8
_NEARBY = [Offset(x, y) for x in range(-16, 17) for y in range(-4, 5)]


def arrow_along(way: Offset) -> str:
    row, column = ((part > 0) - (part < 0) + 1 for part in (way.y, way.x))
    return _ARROWS[row][column]


class Hole(NamedTuple):
    """A field of the track, which has no seat, or a field in a seat's barn."""

    place: Place
    seat: int | None = None

    @classmethod
    def under(cls, seat: int, place: Place) -> "Hole":
        """Of a dog that is not in its kennel."""
        field = field_of(seat, place)
        return cls(place, seat) if field is None else cls(field)


@dataclass(frozen=True)
class EmptyBoard:
    """A layout, centred in a widget and turned so that my seat is at the bottom."""

    layout: BoardLayout
    size: Size
    marks: SeatMarks
    catalog: Catalog

    @property
    def is_large(self) -> bool:
        return self.layout.hole.height > 1

    @property
    def middle(self) -> Offset:
        return self.layout.middle + self._origin

    def spot(self, hole: Hole) -> Offset:
        """The hole's middle cell."""
        if hole.seat is not None:
            barn = self.layout.barns[self.marks.position(hole.seat)]
            return barn[BARN.index(hole.place)] + self._origin
        return self.layout.lane[self._lane_index(hole.place)] + self._origin

    def label_region(self, seat: int) -> Region:
        return self.layout.label_region(self.marks.position(seat)).translate(self._origin)

    def surface(self, hole: Hole) -> str:
        """The colour around the hole."""
        owner = self._owner(hole)
        return "lane" if owner is None else self.marks.colour(owner, "barn")

    def pixels_of(self, spot: Offset) -> Region:
        """The square around a hole, in columns and half rows."""
        columns, rows = self.layout.hole
        return Region(spot.x - columns // 2, 2 * spot.y + 1 - rows, columns | 1, 2 * rows)

    def room_beside(
        self, marble: Region, columns: int, taken: Sequence[Region], others: Sequence[Region]
    ) -> Region:
        """For a tag: off the holes and the labels if it can be, and beside no other marble."""
        x, y = marble.x + 1 - columns // 2, marble.y
        corners = [(marble.right, y), (marble.x - columns, y)]
        corners += [(x + shift, y + down) for shift in (0, -1, 1) for down in (1, -1)]
        reach = marble.grow((2, columns + 1, 2, columns + 1))
        tags, taken, others = (
            list(filter(reach.overlaps, each)) for each in (taken[len(others) + 1 :], taken, others)
        )

        def drawbacks(tag: Region) -> tuple[float, ...]:
            near = (tag.grow((0, 1, 0, 1)), tag.grow((1, -1, 1, -1)))
            return (
                not self.grid.region.contains_region(tag),
                any(map(tag.overlaps, taken)),
                any((each, tag.y) in self._occupied for each in tag.column_range),
                any(side.overlaps(other) for side in near for other in others),
                any(map(near[0].overlaps, tags)),
                (tag.x + columns // 2, 2 * tag.y) not in self._wood,
            )

        return min((Region(*corner, columns, 1) for corner in corners), key=drawbacks)

    @cached_property
    def lane_colours(self) -> frozenset[str]:
        """The bare lane's, and those of the tracks on it."""
        trails = (self.marks.colour(seat, "trail") for seat in range(self.layout.seats))
        return frozenset({"lane", *trails})

    @cached_property
    def landmarks(self) -> list[Region]:
        """Where words and arrows are engraved."""
        return [
            Region(x, y, 1, 1)
            for y, row in enumerate(self.grid.rows)
            for x, cell in enumerate(row)
            if cell.colour == "engraving"
        ]

    @cached_property
    def _occupied(self) -> set[tuple[int, int]]:
        labels = _pixels(map(self.label_region, range(self.layout.seats)))
        return labels | {self.spot(hole) for hole in self.holes}

    @cached_property
    def holes(self) -> tuple[Hole, ...]:
        rules = self.marks.rules
        barns = (Hole(place, seat) for seat in range(rules.seats) for place in BARN)
        return (*map(Hole, range(rules.fields)), *barns)

    @cached_property
    def grid(self) -> CellGrid:
        grid = CellGrid(*self.size, "felt")
        if self.marks.palette.shaded:
            self._draw_wood(grid)
            for hole in sorted(self.holes, key=lambda hole: self._owner(hole) is not None):
                grid.pixels(self.pixels_of(self.spot(hole)), self.surface(hole))
        else:
            self._draw_lane_in_outline(grid)
        for hole in self.holes:
            spot = self.spot(hole)
            grid.centre(Region(spot.x - 1, spot.y, 3, 1), self._empty_hole(hole))
            reach = self.layout.hole.width // 2
            grid.add_target(
                Region(spot.x - reach, spot.y, *self.layout.hole.with_width(2 * reach + 1)), hole
            )
        self._draw_landmarks(grid)
        self._draw_arrows(grid)
        return grid

    @property
    def _origin(self) -> Offset:
        free = self.size - self.layout.size
        return Offset((free.width + 1) // 2, free.height // 2)

    def _lane_index(self, field: int) -> int:
        return (field - start_field(self.marks.home_seat or 0)) % self.marks.rules.fields

    def _owner(self, hole: Hole) -> int | None:
        """Of a barn's field or a start."""
        if in_barn(hole.place):
            return hole.seat
        seat, past_start = divmod(hole.place, FIELDS_PER_SEAT)
        return None if past_start else seat

    def _empty_hole(self, hole: Hole) -> Span:
        owner, palette = self._owner(hole), self.marks.palette
        if owner is None:
            return Span("●" if palette.has_pictures else "•", "hole")
        colour, is_start = self.marks.colour(owner, "barn_hole"), hole.seat is None
        if palette.shaded:
            return Span("(●)" if is_start else "○", colour, bold=is_start)
        left, right = self.marks.brackets(owner)
        return Span(f"{left}{'●' if is_start else '_'}{right}", colour, bold=is_start)

    def _draw_wood(self, grid: CellGrid) -> None:
        wood = self._wood
        if self.layout.rim.height and self.layout.labels is not LabelPlace.INSIDE:
            for colour, right, down in (("shadow", 1, 2), ("edge", 0, 1)):
                for x, half_row in {(x + right, y + down) for x, y in wood} - wood:
                    grid.pixel(x, half_row, colour)
        for x, half_row in wood:
            grid.pixel(x, half_row, "wood")

    @cached_property
    def _wood(self) -> set[tuple[int, int]]:
        """Its pixels: a rim around every hole, and what that encloses."""
        layout = self.layout
        lane = [self.pixels_of(spot + self._origin) for spot in layout.lane]
        # A square between each two smooths the diagonals.
        between = [
            Region((one.x + other.x) // 2, (one.y + other.y) // 2, *one.size)
            for one, other in zip(lane, [*lane[1:], lane[0]], strict=True)
        ]
        barns = [self.pixels_of(spot + self._origin) for barn in layout.barns for spot in barn]
        columns, half_rows = layout.rim
        wood = _pixels(
            square.grow((half_rows, columns, half_rows, columns))
            for square in lane + between + barns
        )
        inside = _enclosed_by(wood)
        if layout.labels is LabelPlace.INSIDE:  # The labels lie in windows onto the felt.
            windows = map(self.label_region, range(layout.seats))
            inside -= _pixels(
                Region(x, 2 * y, columns, 2 * rows) for x, y, columns, rows in windows
            )
        return wood | inside

    def _draw_lane_in_outline(self, grid: CellGrid) -> None:
        for spot, step in zip(self.layout.lane, self.layout.steps, strict=True):
            length = self.layout.hole.width if not step.y else self.layout.hole.height
            for gap in range(1, 0 if step.x and step.y else length):
                grid.write(
                    *(spot + self._origin + step * gap), Span("│" if step.y else "─", "line")
                )

    def _draw_landmarks(self, grid: CellGrid) -> None:
        for number in range(self.layout.seats):
            label = self.catalog(f"farm.label.{LANDMARKS[number]}")
            if self.layout.hole.width == 2 and len(label) > _LONGEST_NARROW_LABEL:
                label = f"{label[:4]}."
            spot = self.spot(Hole(landmark_field(number)))
            if region := self._room_near(grid, spot, width(label)):
                grid.write(region.x, region.y, Span(label, "engraving"))

    def _draw_arrows(self, grid: CellGrid) -> None:
        for seat in range(self.layout.seats):
            field = start_field(seat) + 1
            index = self._lane_index(field)
            spot, inwards = self.spot(Hole(field)), self.layout.inwards(index)
            if self.layout.hole.width == 2:
                spot += self.layout.scaled(self.layout.steps[index])
            if self._is_bare(grid, Region(*(spot + inwards), 1, 1)):
                arrow = arrow_along(self.layout.steps[index - 1])
                grid.write(*(spot + inwards), Span(arrow, "engraving"))

    def _room_near(self, grid: CellGrid, spot: Offset, columns: int) -> Region | None:
        """The nearest bare wood for a word, inside the lane."""
        distance_to_middle = (self.middle - spot).get_distance_to
        nearest_first = sorted(
            _NEARBY, key=lambda shift: (abs(shift.x) + 3 * abs(shift.y), distance_to_middle(shift))
        )
        for margin in (1, 0):
            for shift in nearest_first:
                region = Region(spot.x + shift.x - columns // 2, spot.y + shift.y, columns, 1)
                is_inwards = distance_to_middle(shift) < distance_to_middle(Offset(0, 0))
                if is_inwards and self._is_bare(grid, region.grow((0, margin, 0, margin))):
                    return region
        return None

    def _is_bare(self, grid: CellGrid, row: Region) -> bool:
        wood = "wood" if self.marks.palette.shaded else "felt"
        is_blank = all(
            grid.at(x, row.y) == (" ", "text", wood, False) and (x, 2 * row.y) in self._wood
            for x in row.column_range
        )
        return is_blank and not any(map(row.overlaps, self._reserved))

    @cached_property
    def _reserved(self) -> list[Region]:
        """For the last card, the labels and the marbles."""
        rows, columns = int(self.layout.has_room_for_card), 4 if self.layout.hole.width > 2 else 2
        card = Region(*self.middle, 1, 1).grow((rows, columns, rows, columns))
        marbles = (Region(*self.spot(hole), 1, 1).grow((0, 1, 0, 1)) for hole in self.holes)
        return [card, *map(self.label_region, range(self.layout.seats)), *marbles]


def _pixels(regions: Iterable[Region]) -> set[tuple[int, int]]:
    return {(x, y) for region in regions for y in region.line_range for x in region.column_range}


def _enclosed_by(border: set[tuple[int, int]]) -> set[tuple[int, int]]:
    """What cannot be reached from outside, since a barn can wall off a pocket of its own."""
    columns, rows = zip(*border, strict=True)
    left, top = min(columns) - 1, min(rows) - 1
    inside = _pixels([Region.from_corners(left, top, max(columns) + 2, max(rows) + 2)]) - border
    edge = {(left, top)}
    while edge:
        inside -= edge
        edge = {(x + dx, y + dy) for x, y in edge for dx, dy in _SIDES} & inside
    return inside
