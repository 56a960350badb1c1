"""Sends the terminal only the cells that changed, for players on a slow link.

Textual writes a changed row from its widget's left edge, and resets and restates every colour for
each run of text. On a board, that is several times the bytes.
"""

from collections.abc import Iterator

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate

_EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_Pen = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]  # Effects, colour, background.
_RESET: _Pen = (), ("39",), ("49",)


def trimmed(update: RenderableType | None) -> RenderableType | None:
    if isinstance(update, ChopsUpdate):
        return _TrimmedUpdate(update.chops, update.spans, update.chop_ends)
    return update


class _TrimmedUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        system = COLOR_SYSTEMS[console.color_system or "truecolor"]
        output, pen = [], _RESET
        for y, left, right in self.spans:
            for x, segments in self._runs(y, left, right):
                output.append(f"\x1b[{y + 1};{x + 1}H")
                for text, style, _ in segments:
                    wanted = _pen_for(style, system)
                    if (
                        text.isspace()
                        and wanted[2] == pen[2]
                        and {*wanted[0], *pen[0]} <= {"1", "2"}
                    ):
                        wanted = pen  # A blank shows only its background.
                    output += [_change(pen, wanted), text]
                    pen = wanted
        return "".join(output) + "\x1b[0m"

    def _runs(self, y: int, left: int, right: int) -> Iterator[tuple[int, list[Segment]]]:
        for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=True):
            if strip is not None and x < right and end > left:
                yield max(x, left), list(strip.crop(max(x, left) - x, min(end, right) - x))


def _pen_for(style: Style | None, system: ColorSystem) -> _Pen:
    if not style:
        return _RESET
    effects = tuple(code for name, code in _EFFECTS.items() if getattr(style, name))
    colour = style.color.downgrade(system).get_ansi_codes() if style.color else _RESET[1]
    behind = style.bgcolor.downgrade(system).get_ansi_codes(False) if style.bgcolor else _RESET[2]
    return effects, colour, behind


def _change(pen: _Pen, wanted: _Pen) -> str:
    codes: list[str] = []
    dropped = set(pen[0]) - set(wanted[0])
    if dropped == {"1"} and not wanted[0]:
        codes = ["22"]
    elif dropped:
        codes, pen = ["0"], _RESET
    for now, then in zip(pen, wanted, strict=True):
        codes += then if now != then else ()
    return f"\x1b[{';'.join(codes)}m" if codes else ""
