"""The picture on the title screen: the game's name, and a dog on its way round."""

from dog_tui.geometry.box import Box
from dog_tui.widgets.palette import seat_ink
from dog_tui.widgets.sheet import Ink, Sheet

HEIGHT = 6
_WIDTH = 58
_NAME = """
######...  ..####..  ..#####.
##...##..  .##..##.  .##...##
##....##.  ##....##  ##......
##....##.  ##....##  ##......
##....##.  ##....##  ##..####
##....##.  ##....##  ##....##
##...##..  .##..##.  .##...##
######...  ..####..  ..######
"""
_DOG = """
................####....
#..............###.##...
##.............#########
.##............########.
..#################.....
..#################.....
..################......
.####..........####.....
##..##........##..##....
#....#.......##....##...
"""


def draw_logo(sheet: Sheet, box: Box) -> None:
    width = _WIDTH if box.width >= _WIDTH else 29
    x = box.x + (box.width - width) // 2
    _draw_pixels(sheet, x, box.y + 1, _NAME, "accent")
    if width == _WIDTH:
        _draw_pixels(sheet, x + 34, box.y, _DOG, seat_ink(2, 4))
    track = Box(x, box.y + 5, width)
    sheet.put(track.x, track.y, ("  ·" * 20)[: width - 1] + " ", "faint on track")
    for seat, (field, tag) in enumerate([(1, "@a"), (4, "Rb"), (6, "Mc"), (8, "Ld")]):
        sheet.put(track.x + 1 + 3 * field, track.y, tag, f"bold on {seat_ink(seat, 4)}")


def _draw_pixels(sheet: Sheet, x: int, y: int, picture: str, ink: Ink) -> None:
    rows = picture.strip().splitlines()
    for row, (upper, lower) in enumerate(zip(rows[::2], rows[1::2], strict=True)):
        pairs = zip(upper, lower, strict=True)
        sheet.put(x, y + row, "".join(" ▄▀█"[2 * (a == "#") + (b == "#")] for a, b in pairs), ink)
