"""Draws a moment of the game on the board: the dogs, their tracks, and the move being chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from dog_engine.board import FRESH, HOME, Place
from dog_engine.dogs import Dog, Pack, Trip, each_dog, trip_path
from dog_engine.events import Folded, Played
from dog_tui.story.words.move_options import signed
from dog_tui.tui.drawing.cards import ink_of
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.empty_board import EmptyBoard, Hole, arrow_along
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.style.palette import AUTO

_SHARING_A_CELL = (Offset(-2, 0), Offset(2, 0))  # From one hole to its neighbours.


class Burst(NamedTuple):
    """Sparks around a hole, for a catch or a homecoming."""

    hole: Hole
    radius: int
    colour: str


class Flight(NamedTuple):
    """A dog between two places, off the lane. Its kennel is `None`."""

    dog: Dog
    origin: Hole | None
    target: Hole | None
    share: float


class Offer(NamedTuple):
    """A dog that a Jack can swap with, and the steps that my team would gain."""

    dog: Dog
    gain: int
    is_chosen: bool = False


@dataclass(frozen=True)
class BoardFrame:
    pack: Pack
    recent: tuple[Trip, ...] = ()  # Since my last turn.
    last_card: Played | Folded | None = None
    preview: tuple[Trip, ...] = ()
    chosen: Dog | None = None  # Marked while it has yet to be given a trip.
    hopping: tuple[Dog, Hole] | None = None
    flights: tuple[Flight, ...] = ()
    burst: Burst | None = None
    offers: tuple[Offer, ...] = ()


class BoardPainter:
    """Paints one frame onto a grid that shows the empty board."""

    def __init__(self, board: EmptyBoard, frame: BoardFrame, grid: CellGrid) -> None:
        self._board, self._frame = board, frame
        self._marks, self._rules = board.marks, board.marks.rules
        self._shaded = board.marks.palette.shaded
        self.grid = grid

    def paint(self) -> CellGrid:
        frame = self._frame
        self._last_card()
        for trip in frame.recent:
            self._tracks(trip)
        for trip in frame.preview:
            self._route(trip)
        self._dogs()
        for trip in frame.preview:
            self._outcome(trip)
        if frame.chosen and all(trip.dog != frame.chosen for trip in frame.preview):
            self._point_at(self._spot(frame.chosen))
        if frame.offers:
            self._offers(frame.offers)
        if frame.burst:
            self._burst(frame.burst)
        return self.grid

    def _last_card(self) -> None:
        last, catalog, middle = self._frame.last_card, self._board.catalog, self._board.middle
        if last is None:
            return
        if isinstance(last, Folded):
            name, ink, face = catalog("screens.game.folded"), "faint", "dull_face"
        else:
            name, face = catalog(f"screens.card_name.{last.card}"), "face"
            ink = ink_of(last.card)
        columns = max(5, width(name) + 2) if self._board.layout.hole.width > 2 else width(name)
        row = Region(middle.x - columns // 2, middle.y, columns, 1)
        if self._marks.palette.has_pictures and self._board.layout.has_room_for_card:
            self.grid.pixels(Region(row.x, 2 * row.y - 2, columns, 5), face)
            self.grid.pixels(
                Region(row.x, 2 * row.y + 3, columns, 1), self._marks.colour(last.seat)
            )
        elif self._shaded:  # As a bright bar it would outshine the dogs.
            ink, face = "engraving", "plaque"
        self.grid.fill(row, face)
        self.grid.centre(row, Span(name, ink, bold=face != "plaque"))

    def _tracks(self, trip: Trip) -> None:
        """The lane tinted in the dog's colour, an arrow where it stood, a cross where it caught."""
        board, seat = self._board, trip.dog.seat
        if trip.steps:
            holes = [Hole.under(seat, at) for at in (trip.origin, *trip_path(self._rules, trip))]
            for hole in holes if self._shaded else ():
                if board.surface(hole) == "lane":
                    square = board.pixels_of(board.spot(hole))
                    self.grid.tint(square, board.lane_colours, self._marks.colour(seat, "trail"))
            arrow = arrow_along(board.spot(holes[1]) - board.spot(holes[0]))
            self._mark(holes[0], Span(arrow, self._marks.colour(seat, "print"), bold=True))
        for dog, place in trip.caught:
            self._mark(Hole.under(dog.seat, place), Span("×", AUTO, "alarm", bold=True))

    def _route(self, trip: Trip) -> None:
        holes = [Hole.under(trip.dog.seat, place) for place in trip_path(self._rules, trip)]
        for steps, hole in enumerate(holes[:-1], 1):
            # Where holes are two columns apart, it would run into the landing's number.
            is_squeezed = self._board.spot(hole) - self._board.spot(holes[-1]) in _SHARING_A_CELL
            number = " " if is_squeezed else self._step_number(steps)
            self._cover(hole, "route", Span(number, AUTO, bold=not self._shaded))

    def _outcome(self, trip: Trip) -> None:
        """Marks where the dog lands, and whom it catches."""
        landing = Hole.under(trip.dog.seat, trip.target)
        label = str(abs(trip.steps)) if trip.steps else self._marks.letter(trip.dog)
        if trip.is_swap:  # Both dogs stay in view.
            self._point_at(self._board.spot(landing))
        else:
            self._land(landing, label)
        for dog, place in trip.caught:
            hole, colour = Hole.under(dog.seat, place), self._marks.colour(dog.seat)
            letter = Span(f" {self._marks.letter(dog)}", AUTO, colour, bold=True)
            self._cover(hole, colour, letter, Span("!", AUTO, "alarm", bold=True))

    def _land(self, hole: Hole, label: str) -> None:
        """An arrow gives way to a dog on the next hole, with which it would share a cell."""
        spot, pack = self._board.spot(hole), self._frame.pack
        dogs = {self._spot(dog) - spot for dog, place in each_dog(pack) if place != HOME}
        has_left, has_right = (side not in dogs for side in _SHARING_A_CELL)
        if len(label) == 1:
            text = "▸" * has_left + label + "◂" * has_right
        else:
            text = label + "◂" * (has_left and has_right)
        span = Span(text, AUTO, "chosen", bold=True)
        if has_left:
            self._cover(hole, "chosen", span)
        else:
            self.grid.write(*spot, span)

    def _point_at(self, spot: Offset) -> None:
        for x, arrow in ((spot.x - 1, "▸"), (spot.x + 1, "◂")):
            self.grid.write(x, spot.y, Span(arrow, AUTO, "chosen", bold=True))

    def _dogs(self) -> None:
        frame, board = self._frame, self._board
        away = {flight.dog for flight in frame.flights}
        if frame.hopping:
            away.add(frame.hopping[0])
        for dog, place in each_dog(frame.pack):
            if place != HOME and dog not in away:
                self._marble(dog, board.spot(Hole.under(dog.seat, place)), fresh=place == FRESH)
        for trip in frame.recent:
            if (trip.caught or trip.is_swap) and self._place(trip.dog) == trip.target:
                spot, colour = self._spot(trip.dog), self._marks.colour(trip.dog.seat)
                sign, colour = ("×", "alarm") if trip.caught else ("↔", colour)
                self.grid.write(spot.x + 1, spot.y, Span(sign, AUTO, colour, bold=True))
        if frame.hopping:
            self._marble(frame.hopping[0], board.spot(frame.hopping[1]))
        for dog, origin, target, share in frame.flights:
            kennel = board.label_region(dog.seat).offset + Offset(1, 1)
            ends = [board.spot(hole) if hole else kennel for hole in (origin, target)]
            self._marble(dog, ends[0].blend(ends[1], share))

    def _offers(self, offers: Sequence[Offer]) -> None:
        """A tag beside each dog. The landmarks make room for them."""
        board = self._board
        for region in board.landmarks:
            self.grid.fill(region, "wood" if self._shaded else "felt")
        offers = sorted(offers)  # In the order of the dogs, so that choosing another moves no tag.
        texts = tuple((offer.dog, signed(offer.gain)) for offer in offers)
        tags = _tags(board, self._frame.pack, texts)
        for (_, gain, is_chosen), (_, text), tag in zip(offers, texts, tags, strict=True):
            if is_chosen:
                self.grid.write(*tag.offset, Span(text, AUTO, "chosen", bold=True))
            else:
                colour = "preview" if gain > 0 else "warning" if gain < 0 else "text"
                self.grid.write(*tag.offset, Span(text, colour, "background", bold=True))

    def _place(self, dog: Dog) -> Place:
        return self._frame.pack[dog.seat][dog.number]

    def _spot(self, dog: Dog) -> Offset:
        return self._board.spot(Hole.under(dog.seat, self._place(dog)))

    def _marble(self, dog: Dog, spot: Offset, fresh: bool = False) -> None:
        grid, colour = self.grid, self._marks.colour(dog.seat)
        if self._board.is_large and self._marks.palette.has_pictures:
            grid.pixels(Region(spot.x - 1, 2 * spot.y - 1, 3, 4), colour)
            letter = self._marks.letter(dog)
            middle = Span(f"[{letter}]" if fresh else f" {letter} ", AUTO, colour, bold=True)
            grid.write(spot.x - 2, spot.y, Span("▐", colour), middle, Span("▌", colour))
        else:
            left, right = grid.at(spot.x - 1, spot.y), grid.at(spot.x + 1, spot.y)
            grid.write(spot.x - 1, spot.y, *self._marks.marble(dog, fresh=fresh))
            # Where holes are two columns apart, neighbours share the cell between them.
            if left and left.character == "▌" and not fresh:
                grid.write(spot.x - 1, spot.y, Span("▌", left.colour, colour))
            if right and right.character == "▐" and not fresh:
                grid.write(spot.x + 1, spot.y, Span("▌", colour, right.colour))

    def _burst(self, burst: Burst) -> None:
        spot, hole = self._board.spot(burst.hole), self._board.layout.hole
        for x in (-1, 0, 1):
            for y in (-1, 0, 1):
                reach = Offset(x * (hole.width - abs(y)), y * hole.height) * burst.radius
                if reach:
                    spark = "✦" if burst.radius == 1 else "·"
                    self.grid.write(*(spot + reach), Span(spark, burst.colour, bold=True))

    def _mark(self, hole: Hole, span: Span) -> None:
        """Replaces the dot of an empty hole."""
        self.grid.write(*self._board.spot(hole), span)

    def _cover(self, hole: Hole, background: str, *spans: Span) -> None:
        spot = self._board.spot(hole)
        if self._shaded:
            square = self._board.pixels_of(spot)
            self.grid.pixels(
                square.crop_size((self._board.layout.hole.width, square.height)), background
            )
        length = sum(len(span.text) for span in spans)
        self.grid.write(spot.x - (length > 1), spot.y, *spans)

    def _step_number(self, steps: int) -> str:
        return str(steps) if steps < 10 or self._board.layout.hole.width > 2 else "·"


@lru_cache(8)
def _tags(board: EmptyBoard, pack: Pack, texts: tuple[tuple[Dog, str], ...]) -> list[Region]:
    dogs = {
        dog: Region(*board.spot(Hole.under(dog.seat, place)), 1, 1).grow((0, 1, 0, 1))
        for dog, place in each_dog(pack)
        if place != HOME
    }
    taken = list(dogs.values())
    for dog, text in texts:
        others = [region for other, region in dogs.items() if other != dog]
        taken.append(board.room_beside(dogs[dog], len(text), taken, others))
    return taken[len(dogs) :]


def since_my_card(
    laid: Sequence[Played | Folded], me: int | None, seats: int
) -> Sequence[Played | Folded]:
    """For a spectator, one time round the table."""
    mine = [index for index, card in enumerate(laid) if card.seat == me]
    return laid[mine[-1] + 1 :] if mine else laid[-seats:]


def recent_trips(laid: Sequence[Played | Folded], me: int | None, seats: int) -> tuple[Trip, ...]:
    """Those that leave tracks: one card of each player, so that no two of a colour overlap."""
    latest: dict[int, tuple[Trip, ...]] = {}
    for card in reversed(since_my_card(laid, me, seats)[-seats:]):
        latest.setdefault(card.seat, card.trips if isinstance(card, Played) else ())
    return tuple(trip for trips in reversed(latest.values()) for trip in trips)
