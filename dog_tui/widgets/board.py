"""Draws the ring: fields, barns, marbles, the last move and the preview of the next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dog_engine.board import BARN, FRESH, HOME, Place, field_of, start_field
from dog_engine.dogs import Dog, Pack, Trip, each_dog, trip_path
from dog_engine.variant import FIELDS_PER_SEAT, Rules
from dog_tui.geometry.box import Box
from dog_tui.geometry.ring import Point, Ring
from dog_tui.i18n.seating import DOG_LETTERS, Seating
from dog_tui.widgets.palette import seat_ink
from dog_tui.widgets.sheet import Ink, Sheet

_ARROWS = {(1, 0): "→", (-1, 0): "←", (0, -1): "↑", (0, 1): "↓"}


class Scene(NamedTuple):
    pack: Pack
    last: tuple[Trip, ...] = ()
    preview: tuple[Trip, ...] = ()
    pointed_at: Dog | None = None
    runner: Dog | None = None  # In mid-animation, and so drawn over whatever it passes.


class BoardArt:
    def __init__(self, sheet: Sheet, box: Box, ring: Ring, rules: Rules, seating: Seating) -> None:
        self._sheet, self._box, self._ring = sheet, box, ring
        self._rules, self._seating = rules, seating
        self._bottom_seat = seating.me or 0
        self._has_margins = ring.pitch > 2

    def draw(self, scene: Scene, on_dog: Callable[[Dog], object] | None = None) -> None:
        self._draw_fields()
        for trip in () if scene.preview else scene.last:
            self._draw_trail(trip)
        for trip in scene.preview:
            for place in trip_path(self._rules, trip)[:-1]:
                self._put(trip.dog.seat, place, " +", "bold preview on track")
        chosen = {trip.dog for trip in scene.preview} | {scene.pointed_at}
        moved = {trip.dog for trip in scene.last}
        for dog, place in sorted(each_dog(scene.pack), key=lambda each: each[0] == scene.runner):
            if place == HOME:
                continue
            self._draw_marble(dog, place, underlined=dog in (chosen if scene.preview else moved))
            if on_dog:
                self._sheet.on_click(Box(*self._point(dog.seat, place), 2), partial(on_dog, dog))
        if scene.pointed_at:
            dog = scene.pointed_at
            place = next(
                (trip.target for trip in scene.preview if trip.dog == dog),
                scene.pack[dog.seat][dog.number],
            )
            self._flag(dog, place, "<" if self._has_margins else ">", "bold on preview")
        self._draw_landings(scene.preview)

    def _draw_fields(self) -> None:
        rules, sheet = self._rules, self._sheet
        for seat in range(rules.seats):
            for place in (*range(start_field(seat), start_field(seat + 1)), *BARN):
                x, y = self._point(seat, place)
                spare = max(1, self._ring.pitch - 2) if place < FRESH else int(self._has_margins)
                sheet.put(x - spare, y, " " * (2 + 2 * spare), "on track")
        for seat in range(rules.seats):
            ink = f"bold {self._ink(seat)} on track"
            for past in range(1, FIELDS_PER_SEAT):
                field = start_field(seat) + past
                if past % 4:
                    self._put(seat, field, f" {self._arrow(field) if past == 2 else '·'}", ink)
                else:
                    self._put(seat, field, f"{past:2}", "faint on track")
            for place in BARN:
                self._put(seat, place, "__" if self._has_margins else " _", ink)
            self._put(seat, FRESH, "  " if self._has_margins else "()", ink)
            self._bracket(seat, "()", ink)

    def _draw_trail(self, trip: Trip) -> None:
        ink = f"bold {self._ink(trip.dog.seat)} on track"
        for place in (trip.origin, *trip_path(self._rules, trip)):
            if place != HOME:
                self._put(trip.dog.seat, place, " ◦" if place == trip.origin else " •", ink)

    def _draw_marble(self, dog: Dog, place: Place, underlined: bool) -> None:
        effects = "bold underline" if underlined else "bold"
        self._put(dog.seat, place, self._seating.tag(dog), f"{effects} on {self._ink(dog.seat)}")
        if place == FRESH:
            self._bracket(dog.seat, "[]", f"bold on {self._ink(dog.seat)}")

    def _draw_landings(self, trips: tuple[Trip, ...]) -> None:
        for trip in trips:
            if trip.steps or trip.origin == HOME:
                landing = f"*{DOG_LETTERS[trip.dog.number]}"
                self._put(trip.dog.seat, trip.target, landing, "bold on preview")
            else:
                self._flag(trip.dog, trip.origin, "*", "bold on preview")
            for dog, place in trip.caught:
                self._draw_marble(dog, place, underlined=False)
                self._flag(dog, place, "!", "bold on catch")

    def _flag(self, dog: Dog, place: Place, sign: str, ink: Ink) -> None:
        """A sign beside a marble or, where there is no room, over the letter that says least."""
        x, y = self._point(dog.seat, place)
        self._sheet.put(
            x + (2 if self._has_margins else dog.seat != self._seating.me), y, sign, ink
        )

    def _bracket(self, seat: int, pair: str, ink: Ink) -> None:
        if self._has_margins:
            x, y = self._point(seat, FRESH)
            self._sheet.put(x - 1, y, pair[0], ink)
            self._sheet.put(x + 2, y, pair[1], ink)

    def _arrow(self, field: int) -> str:
        (x, y), (next_x, next_y) = self._point(0, field), self._point(0, field + 1)
        return _ARROWS.get(((next_x - x) // self._ring.pitch, next_y - y), "·")

    def _put(self, seat: int, place: Place, text: str, ink: Ink) -> None:
        self._sheet.put(*self._point(seat, place), text, ink)

    def _point(self, seat: int, place: Place) -> Point:
        field = field_of(seat, place)
        if field is None:
            x, y = self._ring.barns[seat - self._bottom_seat][BARN.index(place)]
        else:
            x, y = self._ring.track[field - start_field(self._bottom_seat)]
        return self._box.x + x, self._box.y + y

    def _ink(self, seat: int) -> Ink:
        return seat_ink(seat, self._rules.seats)
