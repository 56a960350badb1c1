"""The row of key hints. Hints that do not fit are left out whole; help is always there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from dog_tui.geometry.box import Box
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.text import width

_GAP = 2


class Hint(NamedTuple):
    keys: str
    does: str
    press: str | None = None  # The key that a click stands for.


def draw_footer(
    sheet: Sheet, box: Box, hints: Sequence[Hint], always: Hint, on_key: Callable[[str], object]
) -> None:
    def size(hint: Hint) -> int:
        return width(f"{hint.keys} {hint.does}")

    def draw(x: int, hint: Hint) -> None:
        place = Box(x, box.y, size(hint))
        sheet.write(place, (hint.keys, "bold accent on track"), (f" {hint.does}", "on track"))
        if hint.press:
            sheet.on_click(place, partial(on_key, hint.press))

    sheet.fill(box, " ", "on track")
    x, end = box.x + 1, max(0, box.right - 1 - size(always))
    for hint in hints:
        if x + size(hint) + _GAP <= end:
            draw(x, hint)
            x += size(hint) + _GAP
    draw(end, always)
