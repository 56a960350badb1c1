"""Sends the terminal only the cells that changed, for players on a slow link.

Textual writes a changed row from its widget's left edge, and resets and restates every colour for
each run of text. Moving the cursor costs less than changing colour, so this paints a pen at a time.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.strip import Strip

from dog_tui.tui.drawing.text_cells import cells

_EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_UNSEEN_ON_A_BLANK = ("", "1", "2", "1;2")
_LONGEST_BRIDGE = 4  # Cells, which is what skipping them costs in bytes.
# Blanks that are cheaper to erase than to write, and the jump to another row that may follow them.
_BLANKS = re.compile(r"( {12,})(\x1b\[\d+;\d+H)?")


class _Pen(NamedTuple):
    """In the terminal's codes. The pen of a blank has no colour, since any will do."""

    background: str
    effects: str
    colour: str

    def draws_like(self, other: "_Pen") -> bool:
        suits_blank = not other.colour and self.effects in _UNSEEN_ON_A_BLANK
        return self == other or (suits_blank and self.background == other.background)


_RESET = _Pen("49", "", "39")
_Cell = tuple[str, _Pen]
_Spot = tuple[int, int]  # Row and column.


def pieces_of(update: RenderableType | None) -> Iterator[tuple[int, int, Iterable[Segment]]]:
    """What a frame paints, whole or in part, each piece with its column and row."""
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, (segment for strip in strips for segment in strip)
    elif isinstance(update, ChopsUpdate):
        yield from _redrawn_strips(update)


def _redrawn_strips(update: ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    """Each with its column and row, in reading order.

    Only the strips that reach into a span are true. Elsewhere in its row Textual may have skipped
    a widget, and then the strip shows what lies behind that widget.
    """
    for y, start, end in update.spans:
        for (x, strip), right in zip(update.chops[y].items(), update.chop_ends[y], strict=True):
            if strip is not None and x < end and right > start:
                yield x, y, strip


class ShownCells:
    """What the terminal shows, as far as that is known."""

    def __init__(self) -> None:
        self._last_whole: list[Iterable[Strip]] = []
        self._rows: dict[int, list[_Cell]] = {}
        # GNU Screen erases to its default background, and not to the pen's.
        self._may_erase = not os.environ.get("TERM", "").startswith("screen")

    def trimmed(self, update: RenderableType | None) -> RenderableType | None:
        if isinstance(update, LayoutUpdate):
            self._last_whole, self._rows = update.strips, {}
        return _TrimmedUpdate(update, self) if isinstance(update, ChopsUpdate) else update

    def codes_for(self, update: ChopsUpdate, system: ColorSystem) -> str:
        changed: list[_Spot] = []
        for left, y, strip in _redrawn_strips(update):
            if y not in self._rows:
                whole = self._last_whole[y] if y < len(self._last_whole) else ()
                self._rows[y] = _cells_of(whole, system)
            row, new = self._rows[y], _cells_of([strip], system)
            row += [("", _RESET)] * (left + len(new) - len(row))
            changed += [(y, x) for x, cell in enumerate(new, left) if cell != row[x]]
            row[left : left + len(new)] = new
        return _paint(self._rows, changed, self._may_erase)


class _TrimmedUpdate(ChopsUpdate):
    def __init__(self, update: ChopsUpdate, shown: ShownCells) -> None:
        super().__init__(update.chops, update.spans, update.chop_ends)
        self._shown = shown

    def render_segments(self, console: Console) -> str:
        return self._shown.codes_for(self, COLOR_SYSTEMS[console.color_system or "truecolor"])


def _paint(rows: dict[int, list[_Cell]], changed: list[_Spot], may_erase: bool) -> str:
    painted, held, due = [], _RESET, set(changed)
    cursor_y = cursor_x = -1
    for pen, spots in sorted(_by_pen(rows, changed).items()):
        output, held = [_change(held, pen)], pen
        for y, x in spots:
            row = rows[y]
            if y != cursor_y or x < cursor_x:
                output.append(f"\x1b[{y + 1};{x + 1}H")
            elif x > cursor_x:
                gap = [
                    " " if (y, at) in due else row[at][0] if pen.draws_like(row[at][1]) else ""
                    for at in range(cursor_x, x if x - cursor_x <= _LONGEST_BRIDGE else 0)
                ]
                bridges = gap and all(gap) and (text := "".join(gap)).isascii()
                output.append(text if bridges else f"\x1b[{x - cursor_x}C")
            output.append(row[x][0])
            due.remove((y, x))
            cursor_y, cursor_x = y, x + len(cells(row[x][0]))
        codes, erases = "".join(output), may_erase and pen.effects in _UNSEEN_ON_A_BLANK
        painted.append(_BLANKS.sub(_erased, codes) if erases else codes)
    return "".join(painted) + "\x1b[0m"


def _erased(found: re.Match[str]) -> str:
    """Erasing leaves the cursor where it was."""
    count, jump = len(found[1]), found[2]
    return f"\x1b[{count}X" + (jump or f"\x1b[{count}C")


def _by_pen(rows: dict[int, list[_Cell]], changed: list[_Spot]) -> dict[_Pen, list[_Spot]]:
    """A blank goes with the text before it, or else with the text after it."""
    runs: list[tuple[_Pen, list[_Spot]]] = []
    for y, x in changed:
        character, pen = rows[y][x]
        if not character:  # The right half of a wide one.
            continue
        last, spots = runs[-1] if runs else (pen, [(-1, 0)])
        is_near = spots[-1][0] == y and x - spots[-1][1] <= _LONGEST_BRIDGE
        if is_near and (last.draws_like(pen) or pen.draws_like(last)):
            spots.append((y, x))
            runs[-1] = last if last.colour else pen, spots
        else:
            runs.append((pen, [(y, x)]))
    grouped: dict[_Pen, list[_Spot]] = defaultdict(list)
    for pen, spots in runs:
        grouped[pen] += spots
    return grouped


def _cells_of(strips: Iterable[Strip], system: ColorSystem) -> list[_Cell]:
    row: list[_Cell] = []
    for strip in strips:
        for text, style, _ in strip:
            row += _styled(text, style, system)
    return row


@lru_cache(2048)
def _styled(text: str, style: Style | None, system: ColorSystem) -> list[_Cell]:
    pen = _pen_for(style, system)
    blank = _Pen(pen.background, "", "") if pen.effects in _UNSEEN_ON_A_BLANK else pen
    return [(each, blank if each == " " else pen) for each in cells(text)]


@lru_cache(512)
def _pen_for(style: Style | None, system: ColorSystem) -> _Pen:
    if not style:
        return _RESET
    effects = [code for name, code in _EFFECTS.items() if getattr(style, name)]
    colour = style.color.downgrade(system).get_ansi_codes() if style.color else ["39"]
    behind = style.bgcolor.downgrade(system).get_ansi_codes(False) if style.bgcolor else ["49"]
    return _Pen(";".join(behind), ";".join(effects), ";".join(colour))


def _change(held: _Pen, wanted: _Pen) -> str:
    codes = []
    if held.effects == "1" and not wanted.effects:
        codes = ["22"]
    elif held.effects and held.effects != wanted.effects:
        codes, held = ["0"], _RESET
    codes += [then for now, then in zip(held, wanted, strict=True) if then and then != now]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
