"""Who is at the table, which of them is me, and which of a theme's six colours each seat has."""

from colorsys import rgb_to_hsv
from dataclasses import dataclass


@dataclass(frozen=True)
class Seating:
    names: tuple[str, ...]
    letters: tuple[str, ...]  # One ASCII capital a seat, all different.
    me: int | None
    bots: frozenset[int] = frozenset()  # The story may give these seats lines, and no others.
    has_barry: bool = True  # A table without hints does without him.


USUAL_HUES = ("yellow", "orange", "blue", "purple", "green", "white")  # The dark theme's.
# Each name with the angle on the colour wheel at which it ends.
_HUES = (
    *((12, "red"), (35, "orange"), (65, "yellow"), (105, "lime"), (172, "green")),
    *((190, "turquoise"), (250, "blue"), (300, "purple"), (345, "pink"), (360, "red")),
)
# Team-mates get related colours.
_ORDER = (0, 2, 1, 3, 5, 4)
_ORDER_OF_THREE_PAIRS = (0, 2, 4, 1, 3, 5)


def colour_index(seat: int, teams: tuple[tuple[int, ...], ...]) -> int:
    three_pairs = [len(team) for team in teams] == [2, 2, 2]
    return (_ORDER_OF_THREE_PAIRS if three_pairs else _ORDER)[seat]


def hue_name(red: float, green: float, blue: float) -> str:
    """A key of `answers.hue`, and a cue. The parts go from 0 to 1."""
    hue, saturation, value = rgb_to_hsv(red, green, blue)
    if saturation < 0.3 or value < 0.2:
        return "white" if value > 0.85 else "grey" if value > 0.35 else "black"
    return next(name for end, name in _HUES if 360 * hue <= end)
