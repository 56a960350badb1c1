"""Whatever is on the screen, a trimmed update leaves the same picture as a whole one."""

from random import Random

import pyte
import pytest
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate
from textual.strip import Strip

from dog_tui.tui.terminal.partial_update import ShownCells
from tests.dog_tui.tui.terminal.cells import visible_cells

COLUMNS, ROWS = 24, 4
LOOKS = ["red on blue", "bold red on blue", "green on blue", "reverse red", "underline", "bold"]
TEXTS = ["  ", "  ", "a ", " b", "ab", "×▌", "小"]
CONSOLE = Console(color_system="256", force_terminal=True)


def test_updates_add_up_and_an_unchanged_row_costs_nothing():
    chance, shown = Random(1), ShownCells()
    trimmed, whole = pyte.Screen(COLUMNS, ROWS), pyte.Screen(COLUMNS, ROWS)
    rows = [[Segment("  ", Style())] * (COLUMNS // 2) for _ in range(ROWS)]
    for _ in range(100):
        for _ in range(chance.randint(1, 30)):
            piece = Segment(chance.choice(TEXTS), Style.parse(chance.choice(LOOKS)))
            chance.choice(rows)[chance.randrange(COLUMNS // 2)] = piece
        spans = [(y, 0, COLUMNS) for y in range(ROWS)]
        update = ChopsUpdate([{0: Strip(row)} for row in rows], spans, [[COLUMNS]] * ROWS)
        pyte.Stream(trimmed).feed(shown.trimmed(update).render_segments(CONSOLE))
        pyte.Stream(whole).feed(update.render_segments(CONSOLE))
        assert visible_cells(trimmed) == visible_cells(whole)
    assert shown.codes_for(update, ColorSystem.EIGHT_BIT) == "\x1b[0m"


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("terminal", ["xterm-256color", "screen-256color"])
def test_long_blanks_are_erased_where_that_leaves_the_same_picture(monkeypatch, terminal, look):
    monkeypatch.setenv("TERM", terminal)
    shown, trimmed, whole = ShownCells(), pyte.Screen(COLUMNS, ROWS), pyte.Screen(COLUMNS, ROWS)
    for texts in (["x" * COLUMNS] * ROWS, ["", "a", f"a{'b':>20}", f"{'c':>24}"]):
        chops = [{0: Strip([Segment(text.ljust(COLUMNS), Style.parse(look))])} for text in texts]
        update = ChopsUpdate(chops, [(y, 0, COLUMNS) for y in range(ROWS)], [[COLUMNS]] * ROWS)
        pyte.Stream(trimmed).feed(codes := shown.trimmed(update).render_segments(CONSOLE))
        pyte.Stream(whole).feed(update.render_segments(CONSOLE))
    assert visible_cells(trimmed) == visible_cells(whole)
    must_write = terminal.startswith("screen") or look in ("reverse red", "underline")
    assert (" " * 12 in codes) == must_write
