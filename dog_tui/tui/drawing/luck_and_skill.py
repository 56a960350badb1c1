"""A row for each seat: the luck of its cards, and the share of its moves that were best or good."""

from collections.abc import Sequence

from textual.geometry import Region

from dog_engine.review import SeatReport
from dog_tui.learning.review.wording import LUCK_STEPS, ReviewWords, luck_steps, percent
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.paragraphs import draw_heading
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.team_scores import teams_mine_first
from dog_tui.tui.drawing.text_cells import first_that_fits, width

_LUCK_BAR, _PERCENT, _LONGEST_BAR = 2 * LUCK_STEPS + 1, 5, 20
_UNKNOWN = SeatReport(0, 0, 0.0, 0.0, 0.0)


def draw_luck_and_skill(
    grid: CellGrid,
    region: Region,
    marks: SeatMarks,
    wording: ReviewWords,
    reports: Sequence[SeatReport],
    has_title: bool,
) -> Region:
    """Without a title, the columns' heads stand in for it. Returns the room that is left."""
    catalog, seats = wording.catalog, [seat for team in teams_mine_first(marks) for seat in team]
    luck_x = region.x + min(max(map(width, marks.names)), region.width // 5) + 1
    luck_x += region.width > 44
    skill_x = luck_x + _LUCK_BAR + max(map(width, catalog.variants("review.luck"))) + 2
    skill_x += region.width > 44
    bar = min(_LONGEST_BAR, region.right - skill_x - _PERCENT)
    y = region.y + has_title
    if has_title:
        draw_heading(grid, region, catalog("review.heading.luck_and_skill"))
    columns = (("luck", luck_x if has_title else region.x, skill_x), ("skill", skill_x, None))
    for key, x, end in columns:
        room = (end - 1 if end else region.right) - x
        head = first_that_fits(room, *catalog.variants(f"review.column.{key}"))
        if has_title:
            grid.write(x, y, Span(head, "faint"), room=room)
        else:
            draw_heading(grid, Region(x, y, room, 1), head[0].upper() + head[1:])
    for row, seat in enumerate(seats, y + 1):
        report, colour = reports[seat] if reports else _UNKNOWN, marks.colour(seat, "text")
        grid.write(region.x, row, marks.name(seat), room=luck_x - region.x - 1)
        luck = _luck_bar(luck_steps(report) or 0, colour)
        grid.write(luck_x, row, *luck, Span(f" {wording.luck(report)}"))
        figure = "" if report.accuracy is None else percent(report.accuracy)
        skill = share_bar(report.accuracy or 0, bar, colour) if bar > 2 else []
        grid.write(skill_x, row, *skill, Span(figure.rjust(_PERCENT)), room=region.right - skill_x)
    return region.shrink((min(region.height, has_title + 1 + len(seats)), 0, 0, 0))


def share_bar(share: float, length: int, colour: str) -> list[Span]:
    filled = round(share * length)
    return [Span("■" * filled, colour), Span("·" * (length - filled), "line")]


def _luck_bar(steps: int, colour: str) -> list[Span]:
    bad, good = (share_bar(max(0, n) / LUCK_STEPS, LUCK_STEPS, colour) for n in (-steps, steps))
    return [*reversed(bad), Span("│", "faint"), *good]
