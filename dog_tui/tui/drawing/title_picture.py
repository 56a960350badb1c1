"""The picture on the title screen: the game's name over four dogs, and a caption."""

from textual.geometry import Region

from dog_engine.dogs import Dog
from dog_engine.variant import Rules
from dog_tui.tui.drawing.big_letters import draw_headline, headline_width
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.dog_portraits import PORTRAIT, draw_portrait
from dog_tui.tui.drawing.text_cells import wrap
from dog_tui.tui.style.palette import Palette, seat_colour

_NAME, _CAPTION_ROWS = "DOG", 3
_DOGS = (Dog(0, 0), Dog(1, 2), Dog(2, 3), Dog(3, 0))


def draw_title_picture(grid: CellGrid, palette: Palette, caption: str) -> None:
    scale = 2 if grid.width >= 2 * headline_width(_NAME) and grid.height >= 16 else 1
    caption_rows = _CAPTION_ROWS if grid.height > 8 else 0
    has_dogs = palette.has_pictures and grid.height >= 14 and grid.width >= 4 * PORTRAIT.width
    height = 3 * scale + 2 + caption_rows + has_dogs * (PORTRAIT.height + 1)
    y = max(0, grid.height - height + 1) // 2
    y += draw_headline(grid, palette, Region(0, y, grid.width, 1), _NAME, "accent", scale) + 1
    if has_dogs:
        pitch = min(PORTRAIT.width + 2, grid.width // 4)
        left = (grid.width - 3 * pitch - PORTRAIT.width) // 2
        for number, dog in enumerate(_DOGS):
            draw_portrait(
                grid, left + number * pitch, y, dog, seat_colour(dog.seat, Rules().all_teams())
            )
        y += PORTRAIT.height + 1
    for row, text in enumerate(wrap(caption, min(grid.width - 2, 36))[:caption_rows], y):
        grid.centre(Region(0, row, grid.width, 1), Span(text))
