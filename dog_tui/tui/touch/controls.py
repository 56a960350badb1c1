"""What a thumb can press, and how that is drawn.

Controls stand side by side in a `Band`. Each has its share of the band as its target, gap and all,
so that no tap falls between two.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple, Protocol

from textual.geometry import Region, Size

from dog_tui.tui.drawing.big_letters import CARD_FONT, pixel_rows
from dog_tui.tui.drawing.cards import HandCard, card_index
from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.paragraphs import draw_paragraphs, rows_needed, wrap_spans
from dog_tui.tui.drawing.text_cells import first_that_fits
from dog_tui.tui.style.palette import AUTO, Palette

Press = Callable[[], object]
Paragraphs = Sequence[Sequence[Span]]

BIG_CARD, ROWS_WITH_USE = Size(7, 4), 5
_WIDEST_CARD, _LEAST_COUNTER_BUTTON = 9, 8
_MINUS, _PLUS = ("...", "...", "###"), ("...", ".#.", "###", ".#.")


@dataclass(frozen=True)
class Pressable:
    """A target in a grid. Its name is what it says, or would say if it had words."""

    name: str
    press: Press = field(compare=False)


class Canvas(NamedTuple):
    grid: CellGrid
    palette: Palette
    target: Size  # The least that a thumb can hit.


class Control(Protocol):
    def draw(self, canvas: Canvas, region: Region) -> None:
        """The region's first column is the gap to its neighbour."""


class Face(StrEnum):
    PLAIN = "dull_face"
    WOOD = "lane"  # It builds a move.
    BRIGHT = "chosen"  # The one to press.


class Button(NamedTuple):
    """With nothing to do it is grey, and no target."""

    label: str | Sequence[Span]
    press: Press | None = None
    face: Face = Face.PLAIN
    asides: Paragraphs = ()  # At its right end, the longest that fits, or else under it.
    is_chosen: bool = False
    name: str = ""  # For a label that is only a sign.

    @property
    def spans(self) -> Sequence[Span]:
        return [Span(self.label, bold=True)] if isinstance(self.label, str) else self.label

    @property
    def least_width(self) -> int:
        return max(spans_width(self.spans), *map(spans_width, self.asides[-1:]), 0) + 3

    def draw(self, canvas: Canvas, region: Region) -> None:
        grid, room = canvas.grid, region.shrink((0, 0, 0, 1))
        margin = int(spans_width(self.spans) + 2 <= room.width)
        inner = room.shrink((0, margin, 0, margin))
        rows = wrap_spans(self.spans, inner.width)
        spare = inner.width - spans_width(rows[0]) - 1
        aside = next((each for each in self.asides if spans_width(each) < max(1, spare)), None)
        if self.asides and aside is None:
            rows.append(list(self.asides[-1]))
        del rows[room.height :]
        y = _draw_face(grid, room, self._face, len(rows))
        for down, row in enumerate(rows):
            if self.asides:
                grid.write(inner.x, y + down, *self._inked(row), room=inner.width)
            else:
                grid.centre(Region(inner.x, y + down, inner.width, 1), *self._inked(row))
        if aside:
            grid.write(inner.right - spans_width(aside), y, *self._inked(aside))
        if self.is_chosen:
            grid.write(room.x, y, Span("▸", "preview", bold=True))
        if self.press:
            name = self.name or "".join(span.text for span in self.spans)
            grid.add_target(region, Pressable(name, self.press))

    @property
    def _face(self) -> str:
        return "hover" if self.press is None else "chosen.dim" if self.is_chosen else self.face

    def _inked(self, spans: Sequence[Span]) -> Sequence[Span]:
        if self.press is None:
            return [span._replace(colour="faint") for span in spans]
        return [span._replace(colour=AUTO) for span in spans] if self.face is Face.BRIGHT else spans


class Words(NamedTuple):
    paragraphs: Paragraphs

    def draw(self, canvas: Canvas, region: Region) -> None:
        room = region.shrink((0, 0, 0, 1))
        spare = max(0, room.height - rows_needed(self.paragraphs, room.width))
        draw_paragraphs(canvas.grid, room.shrink((spare // 2, 0, 0, 0)), self.paragraphs)


class Drawing(NamedTuple):
    """Only to look at. It reaches from edge to edge, so it needs a band to itself."""

    paint: Callable[[CellGrid], object]
    background: str = "background"

    def draw(self, canvas: Canvas, region: Region) -> None:
        canvas.grid.draw_within(region.grow((0, 1, 0, 0)), self.paint, self.background)


class Edge(NamedTuple):
    """Half a row of air between the text and the controls."""

    def draw(self, canvas: Canvas, region: Region) -> None:
        canvas.grid.write(0, region.y, Span("▀" * canvas.grid.width, "background"))


class Stepper(NamedTuple):
    """A value, with an arrow to either side."""

    label: str
    value: str
    change: Callable[[int], object]

    def draw(self, canvas: Canvas, region: Region) -> None:
        arrow = canvas.target.width + 1
        words, arrows = region.split_vertical(-2 * arrow)
        Words([[Span(self.label)], [Span(self.value, "accent", bold=True)]]).draw(canvas, words)
        for (sign, step), part in zip((("◂", -1), ("▸", 1)), shared(arrows, [1, 1]), strict=True):
            press = partial(self.change, step)
            Button(sign, press, name=f"{self.label} {sign}").draw(canvas, part)


class Counter(NamedTuple):
    """A dog's steps in a 7."""

    name: str
    heading: Sequence[Span]
    outcomes: Sequence[Span]  # A row each.
    steps: int
    colour: str
    change: Callable[[int], object]

    def draw(self, canvas: Canvas, region: Region) -> None:
        grid, columns = canvas.grid, max(_LEAST_COUNTER_BUTTON, canvas.target.width)
        words, buttons = region.split_vertical(-2 * columns - 4)
        minus, number, plus = shared(buttons, [columns, 4, columns])
        grid.write(words.x + 1, words.y, *self.heading, room=words.width - 1)
        draw_paragraphs(grid, words.shrink((1, 0, 0, 2)), [[each] for each in self.outcomes])
        ink = self.colour if self.steps else "faint"
        _draw_pixels(grid, number.shrink((0, 0, 0, 1)), pixel_rows(str(self.steps), CARD_FONT), ink)
        for part, sign, picture, step in ((minus, "-", _MINUS, -1), (plus, "+", _PLUS, 1)):
            face, is_open = part.shrink((0, 0, 0, 1)), step > 0 or self.steps
            half_rows = Region(face.x, 2 * face.y, face.width, 2 * face.height - 1)
            grid.pixels(half_rows, Face.WOOD if is_open else "hover")
            _draw_pixels(grid, face, picture, "text" if is_open else "line")
            if is_open:
                grid.add_target(part, Pressable(f"{self.name} {sign}", partial(self.change, step)))


class Hand(NamedTuple):
    """A card keeps its size through the round, as long as `most` does."""

    cards: Sequence[HandCard]
    most: int
    pick: Callable[[int], object]

    def draw(self, canvas: Canvas, region: Region) -> None:
        pitch = min(max(_WIDEST_CARD, canvas.target.width), region.width // max(1, self.most))
        left = region.x + (region.width - pitch * len(self.cards)) // 2
        is_big = pitch >= BIG_CARD.width and region.height >= BIG_CARD.height
        for slot, held in enumerate(self.cards):
            place = Region(left + slot * pitch, region.y, pitch, region.height)
            (_draw_big_card if is_big else _draw_small_card)(canvas, place, held)
            canvas.grid.add_target(place, Pressable(f"card {held.card}", partial(self.pick, slot)))


class Band(NamedTuple):
    controls: Sequence[Control]
    rows: int
    weights: Sequence[int] = ()

    def draw(self, canvas: Canvas, y: int) -> None:
        region = Region(0, y, canvas.grid.width - 1, self.rows)
        parts = shared(region, self.weights or [1] * len(self.controls))
        for control, part in zip(self.controls, parts, strict=True):
            control.draw(canvas, part)


def rows_of(bands: Sequence[Band]) -> int:
    return sum(band.rows for band in bands)


def shared(region: Region, weights: Sequence[int]) -> list[Region]:
    edges = [region.width * each // sum(weights) for each in accumulate(weights, initial=0)]
    return [Region(region.x + a, region.y, b - a, region.height) for a, b in pairwise(edges)]


def _draw_face(grid: CellGrid, room: Region, face: str, lines: int) -> int:
    """Leaves half a row to its neighbours, where its text does. Returns the text's first row."""
    grid.fill(room, face)
    spare, last = room.height - lines, room.bottom - 1
    if spare == 1:
        grid.write(room.x, last, Span("▀" * room.width, face, "track"))
    elif spare:
        grid.write(room.x, room.y, Span("▆" * room.width, face, "track"))
        grid.write(room.x, last, Span("▂" * room.width, "track", face))
    return room.y + spare // 2


def _draw_pixels(grid: CellGrid, room: Region, picture: Sequence[str], ink: str) -> None:
    left, top = room.x + (room.width - len(picture[0])) // 2, 2 * room.y + room.height - 3
    grid.stencil(left, top, picture, ink)


def _draw_big_card(canvas: Canvas, place: Region, held: HandCard) -> None:
    """Its face is an odd number of cells wide, so that the rank is in the middle."""
    grid, face, ink = canvas.grid, held.face, held.ink
    has_half_edges, has_use = place.width % 2, place.height >= ROWS_WITH_USE
    room = place.shrink((0, has_half_edges, int(has_use), 1))
    grid.fill(room, face)
    for y in room.line_range if has_half_edges else ():
        grid.write(place.x, y, Span("▐", face))
        grid.write(room.right, y, Span("▌", face))
    _draw_pixels(grid, room, pixel_rows(held.card, CARD_FONT), ink)
    last, print_ = Region(room.x, room.bottom - 1, room.width, 1), ink if held.stuck else "ink"
    use = first_that_fits(room.width - 1, *held.uses)
    sign = "▲" if held.chosen else "↑" if held.gift else "×" if held.stuck else ""
    grid.centre(last, Span(use if has_use else sign or use, print_))
    if has_use:
        grid.centre(last.translate((0, 1)), Span(sign, "faint" if held.stuck else "preview"))


def _draw_small_card(canvas: Canvas, place: Region, held: HandCard) -> None:
    grid, room = canvas.grid, place.shrink((0, 0, 0, 1))
    y, rank = _draw_face(grid, room, held.face, 1), card_index(canvas.palette, held.card)
    left, right = "▸◂" if held.chosen else "()" if held.stuck else "  "
    text = first_that_fits(room.width, f"{left}{rank}{'↑' * held.gift}{right}", rank)
    grid.centre(Region(room.x, y, room.width, 1), Span(text, held.ink, bold=not held.stuck))
