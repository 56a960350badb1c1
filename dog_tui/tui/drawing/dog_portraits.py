"""Each dog, sitting, in its own coat and with a collar in its seat's colour."""

from textual.geometry import Size

from dog_engine.dogs import Dog
from dog_tui.tui.drawing.cell_grid import CellGrid

PORTRAIT = Size(9, 5)
# h is the coat, e an ear, w white, k black, t the tongue and c the collar.
_BODY = ("..wwtww..", "..cctcc..", "..hwwwh..", ".hhwwwhh.", ".hwhhhwh.")
_DROP_EARS = ("..hhhhh..", "eehhhhhee", "eekhhhkee", "eewwwwwee", "e.wwkww.e", *_BODY)
_PRICK_EARS = (".e.....e.", ".ehhhhhe.", ".hkhhhkh.", ".hhwwwhh.", "..wwkww..", *_BODY)
_FIXED = {"w": "#f6efdf", "k": "#17120c", "t": "#f2727f"}
_GOLD, _BROWN, _RUST = ("#d9a05b", "#8a5526"), ("#8d6b53", "#54382a"), ("#c5703a", "#7c3d1c")
_CREAM, _GREY, _WHITE = ("#e6c48f", "#b07a3c"), ("#9aa0a8", "#5f6670"), ("#ddd5c8", "#9a8d80")
_SLATE = ("#6b6560", "#454040")
_LOOKS = (
    ((_DROP_EARS, _GOLD), (_DROP_EARS, _BROWN), (_PRICK_EARS, _WHITE), (_DROP_EARS, _RUST)),
    ((_DROP_EARS, _CREAM), (_DROP_EARS, _GOLD), (_PRICK_EARS, _GREY), (_PRICK_EARS, _BROWN)),
    ((_DROP_EARS, _SLATE), (_DROP_EARS, _CREAM), (_PRICK_EARS, _GREY), (_DROP_EARS, _RUST)),
    ((_PRICK_EARS, _CREAM), (_PRICK_EARS, _SLATE), (_DROP_EARS, _BROWN), (_PRICK_EARS, _GOLD)),
    ((_DROP_EARS, _WHITE), (_PRICK_EARS, _CREAM), (_PRICK_EARS, _RUST), (_DROP_EARS, _GOLD)),
    ((_DROP_EARS, _SLATE), (_DROP_EARS, _RUST), (_DROP_EARS, _BROWN), (_PRICK_EARS, _GREY)),
)


def draw_portrait(grid: CellGrid, left: int, top: int, dog: Dog, collar: str) -> None:
    shape, (coat, ears) = _LOOKS[dog.seat][dog.number]
    colours = _FIXED | {"h": coat, "e": ears, "c": collar}
    for half_row, row in enumerate(shape, 2 * top):
        for x, pixel in enumerate(row, left):
            if pixel in colours:
                grid.pixel(x, half_row, colours[pixel])
