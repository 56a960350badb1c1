"""The table from above: a card for each seat, and a leash between team-mates."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from textual.geometry import Offset, Region

from dog_engine.variant import Teams
from dog_tui.tui.drawing.cards import draw_face, draw_frame
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.style.palette import AUTO

# Where the seats are, anticlockwise from the bottom, as shares of the width and the height.
_PLACES = {
    2: ((0.5, 1), (0.5, 0)),
    3: ((0.5, 1), (1, 0.15), (0, 0.15)),
    4: ((0.5, 1), (1, 0.5), (0.5, 0), (0, 0.5)),
    5: ((0.5, 1), (1, 0.6), (0.78, 0), (0.22, 0), (0, 0.6)),
    6: ((0.5, 1), (1, 0.75), (1, 0.25), (0.5, 0), (0, 0.25), (0, 0.75)),
}
_CARD_ROWS = 3
_LEAST_WIDTH, _LEAST_HEIGHT = 39, 10


class SeatNumber(NamedTuple):
    number: int


class SeatCard(NamedTuple):
    is_free: bool
    role: str
    team: Sequence[Span]  # Whom this seat plays with.


def draw_lobby_table(grid: CellGrid, marks: SeatMarks, cards: Sequence[SeatCard]) -> None:
    if grid.width < _LEAST_WIDTH or grid.height < _LEAST_HEIGHT:
        _draw_list(grid, marks, cards)
        return
    height = min(grid.height, 30)
    width = min(grid.width - 2 * (grid.width > 44), height * 7 // 2 + 4)
    area = Region((grid.width - width) // 2, (grid.height - height) // 2, width, height)
    area = area.shrink((1, 0, 1, 0)) if height > 18 else area
    columns = min(19, (width // 4) | 1) if width > 44 else 12 + (width > 42)
    regions = [
        _card_region(area, columns, _PLACES[len(cards)][marks.position(seat)])
        for seat in range(len(cards))
    ]
    top = area.shrink((_CARD_ROWS, columns, _CARD_ROWS, columns))
    if marks.palette.shaded:
        _draw_top(grid, top)
    else:
        draw_frame(grid, top.shrink((1, 2, 1, 2)), "╭─╮│╰╯", "line")
    if marks.rules.teams is Teams.SINGLES:  # No leash crosses the table, so the deck can lie there.
        deck = Region(area.x + area.width // 2 - 3, area.y + area.height // 2 - 1, 7, 3)
        grid.centre(draw_face(grid, marks.palette, deck, "face"), Span("DOG", "special", bold=True))
    for team in reversed(marks.rules.all_teams()):
        for one, other in combinations(team, 2):
            _draw_leash(grid, marks, (one, other), regions[one], regions[other])
    for seat, (card, region) in enumerate(zip(cards, regions, strict=True)):
        _draw_card(grid, marks, seat, card, region)
        grid.add_target(region, SeatNumber(seat))


def _card_region(area: Region, columns: int, place: tuple[float, float]) -> Region:
    x, y = round(place[0] * (area.width - columns)), round(place[1] * (area.height - _CARD_ROWS))
    return Region(area.x + x, area.y + y, columns, _CARD_ROWS)


def _draw_top(grid: CellGrid, region: Region) -> None:
    middle_x, middle_y = region.x + region.width / 2, 2 * region.y + region.height
    for colour, inset, drop in (("edge", 0, 1), ("lane", 0, 0), ("wood", 1, 0)):
        radius_x, radius_y = region.width / 2 - 2 * inset, region.height - 1 - inset
        for half_row in range(2 * region.y, 2 * region.bottom):
            share = abs(half_row + 0.5 - middle_y) / max(1, radius_y)
            if share < 1:
                reach = radius_x * (1 - share**2.5) ** 0.4
                left, right = math.floor(middle_x - reach + 0.5), math.ceil(middle_x + reach - 0.5)
                grid.pixels(Region(left, half_row + drop, right - left, 1), colour)


def _draw_leash(
    grid: CellGrid, marks: SeatMarks, seats: tuple[int, int], one: Region, other: Region
) -> None:
    start, end = (
        Offset(each.x + each.width // 2, 2 * each.y + _CARD_ROWS) for each in (one, other)
    )
    across, down = end - start
    steps = max(abs(across), abs(down))
    slant = "─" if not down else "│" if not across else "╲" if across * down > 0 else "╱"
    for step in range(steps):
        x, half_row = round(start.x + across * step / steps), round(start.y + down * step / steps)
        colour = marks.colour(seats[(step + 1) // 2 % 2])
        if marks.palette.has_pictures:
            grid.pixel(x, half_row, colour)
        elif slant in "─│" or step % 2:
            grid.write(x, half_row // 2, Span(slant, colour, bold=True))


def _draw_card(grid: CellGrid, marks: SeatMarks, seat: int, card: SeatCard, region: Region) -> None:
    rows = [Region(region.x, y, region.width, 1) for y in region.line_range]
    if card.is_free:
        grid.fill(region, "felt")
        draw_frame(grid, region, "╭╌╮╎╰╯", marks.colour(seat, "text"))
        grid.centre(rows[0], Span(f" {card.role} ", marks.colour(seat, "text")))
        grid.centre(rows[1].shrink((0, 1, 0, 1)), *card.team)
        return
    grid.fill(region, marks.colour(seat, "barn"))
    grid.fill(rows[0], marks.colour(seat))
    grid.centre(rows[0], Span(marks.names[seat], AUTO, bold=True))
    grid.centre(rows[1], Span(card.role))
    grid.centre(rows[2], *card.team)


def _draw_list(grid: CellGrid, marks: SeatMarks, cards: Sequence[SeatCard]) -> None:
    seats = [seat for team in marks.rules.all_teams() for seat in team]
    for y, seat in enumerate(seats):
        name = [] if cards[seat].is_free else [marks.name(seat), Span(" ")]
        grid.write(1, y, *name, Span(f"{cards[seat].role} ", "faint"), *cards[seat].team)
        grid.add_target(Region(0, y, grid.width, 1), SeatNumber(seat))
