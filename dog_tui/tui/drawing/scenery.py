"""The journey's pictures: a place, and the map in pixels or in outline."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from dog_tui.journey.world import Figure, Scene, places, road, sprites, stop_count
from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.style.palette import AUTO

STAGE = Size(80, 10)
WIDEST_STAGE = 120
MAP = Size(80, 19)
_PEAKS_REPEAT = 130  # Columns.
_SNOW_LINE = (4, 4, 5, 4, 3, 3, 5, 4, 3)  # How far below a summit the snow ends, column by column.


class Signpost(NamedTuple):
    """How the map labels a place."""

    title: str
    is_here: bool
    is_visited: bool
    is_pointed_at: bool
    is_unseen: bool
    has_ribbon: bool


class Pointed(NamedTuple):
    """A click target: a thing in a picture, or a place on the map."""

    verb: str
    thing: str


def draw_place(grid: CellGrid, picture: Scene, holds: Callable[[str], bool]) -> None:
    columns = min(grid.width, WIDEST_STAGE)
    left = min(STAGE.width - columns, max(0, picture.focus - columns // 2))
    figures = [
        each
        for each in (*picture.figures, *road().escort)
        if (not each.when or holds(each.when)) and not holds(each.unless)
    ]
    margin = (grid.width - columns) // 2
    view = Region(margin, 0, columns, grid.height)
    _paint(grid, view, left, picture, figures, lift=max(0, 2 * (grid.height - STAGE.height)))


def draw_map(grid: CellGrid, posts: Mapping[str, Signpost]) -> None:
    view = Region((grid.width - MAP.width) // 2, grid.height - MAP.height, *MAP)
    marks = {name: place.landmark for name, place in places().items()}
    figures = [*road().map.figures, *(Figure(m.sprite, m.at) for m in marks.values())]
    figures += [Figure("map-cart", marks[name].cart) for name in marks if posts[name].is_here]
    _paint(grid, grid.region, -view.x, road().map, figures, lift=0)
    roads = [
        (_road_sign(posts[start], posts[name]), dots)
        for name, mark in marks.items()
        for start, dots in mark.roads.items()
    ]
    for (_, sign), dots in sorted(roads):
        for x, y in dots:
            grid.write(view.x + x, view.y + y, sign)
    for name, mark in marks.items():
        label = _label(posts[name], AUTO, "#f2c14e")
        length = spans_width(label)
        x = max(0, min(view.x + mark.label[0] - length // 2, grid.width - length))
        y = view.y + mark.label[1]
        grid.write(x, y, *label)
        grid.add_target(Region(x, y - 3, length, 4), Pointed("go", name))


def draw_outline_map(grid: CellGrid, posts: Mapping[str, Signpost]) -> None:
    """The road from the bottom of the window to its top, with a row for each stop."""
    pitch = 2 if grid.height >= 2 * stop_count() - 1 else 1
    bottom = (grid.height + pitch * (stop_count() - 1)) // 2
    middle, below = grid.width // 2, 0
    for stop in range(1, stop_count() + 1):
        names = [name for name, place in places().items() if place.stop == stop]
        y, share = bottom - pitch * (stop - 1), min(grid.width, 44) // len(names)
        for index, name in enumerate(names):
            row = Region(middle - share * len(names) // 2 + share * index, y, share, 1)
            grid.centre(row, *_label(posts[name], "text", "accent"))
            grid.add_target(row, Pointed("go", name))
        if below and pitch > 1:
            fork = "╲     ╱" if len(names) > 1 else "╱     ╲"
            joint = "│" if len(names) == below == 1 else "│     │" if len(names) == below else fork
            grid.centre(Region(0, y + 1, grid.width, 1), Span(joint, "faint"))
        below = len(names)


def _label(post: Signpost, ink: str, visited_ink: str) -> Sequence[Span]:
    text = post.title + "★" * post.has_ribbon + "?" * post.is_unseen
    if post.is_pointed_at:
        return [Span(f"▸ {text} ", AUTO, "chosen", bold=True)]
    if post.is_here:
        return [Span(f"● {text} ", AUTO, "badge", bold=True)]
    if post.is_visited:
        return [Span(f"✓{text}", visited_ink, bold=True)]
    return [Span(text, ink)]


def _road_sign(start: Signpost, end: Signpost) -> tuple[int, Span]:
    """With its rank, since roads share stretches."""
    if start.is_visited and end.is_visited:
        return 2, Span("●", "#f2c14e")
    if start.is_here and end.is_pointed_at:
        return 1, Span("●", "#a8f0c0")
    return 0, Span("○", "#d8d0bc")


def _paint(
    grid: CellGrid, view: Region, left: int, picture: Scene, figures: Iterable[Figure], lift: int
) -> None:
    """`left` is the stage's column at the view's edge. Mountains grow by `lift` in a tall view."""
    height = 2 * view.height
    canvas = {
        (x, y): colour
        for x in range(left, left + view.width)
        for y, colour in enumerate(_backdrop(picture, x, height, lift))
    }
    colours = sprites().colours
    for figure in figures:
        rows, (at_x, at_y) = sprites().sprites[figure.sprite].split("\n"), figure.at
        if figure.whole and at_x < left:
            continue
        for y, row in enumerate(reversed(rows), at_y):
            for x, letter in enumerate(row, at_x):
                if letter in colours and (x, y) in canvas:
                    canvas[x, y] = colours[letter]
        if figure.thing:
            top = view.bottom - (at_y + len(rows) + 1) // 2
            area = Region(view.x + at_x - left, top, max(map(len, rows)), (len(rows) + 1) // 2)
            grid.add_target(area.intersection(view), Pointed("look", figure.thing))
    for (x, y), colour in canvas.items():
        grid.pixel(view.x + x - left, 2 * view.bottom - 1 - y, colour)


def _backdrop(picture: Scene, x: int, height: int, lift: int) -> Iterator[str]:
    """One column, from the bottom up."""
    peaks = [
        (
            top + lift * 2 // 3,
            abs((x - at + _PEAKS_REPEAT // 2) % _PEAKS_REPEAT - _PEAKS_REPEAT // 2),
        )
        for at, top in picture.peaks
    ]
    summit, away = max(peaks, key=lambda peak: peak[0] - peak[1] * 0.8, default=(0, 0))
    ridge = summit - away * 0.8
    (far, horizon), *near = picture.ground
    bands = [*reversed(near), (far, horizon + lift // 4 + (x // 23 % 2 if picture.peaks else 0))]
    for y in range(height):
        if ground := next((colour for colour, top in bands if y < top), None):
            yield ground
        elif y < ridge:
            is_snow = y >= summit - _SNOW_LINE[x % len(_SNOW_LINE)] - lift // 6
            yield picture.snow if is_snow else picture.rock
        else:
            yield picture.sky
