"""What the full screen sends to a real terminal."""

import pytest

from tests.dog_tui.tui.terminal.cells import visible_cells
from tests.e2e.programs import until

CURSOR_AT_PROMPT, CURSOR_AFTER_A_WIDE_LETTER = b"\x1b[23;4H", b"\x1b[23;6H"


@pytest.mark.parametrize("colours", [{"COLORTERM": "truecolor"}, {"NO_COLOR": "1"}])
def test_small_updates_add_up_to_the_same_picture_as_a_repaint(machine, colours):
    options = ["--rule", "quick-start", "--level", "pup", "--seed", 2, "--pace", 0]
    game = machine().terminal("solo", *options, "--name", "小明", **colours)
    game.expect("Which card do you give")
    game.type("\x1b[C\r")
    game.expect("YOUR TURN")
    for key in "CCD":
        sent = len(game.output)
        game.type(f"\x1b[{key}")
        game.expect_output(CURSOR_AT_PROMPT, since=sent)
    game.type("小")
    game.expect("> 小")
    game.expect("Esc clear")
    until(lambda: game.output.endswith(CURSOR_AFTER_A_WIDE_LETTER))  # The cursor is put back last.

    before, sent = visible_cells(game.screen), len(game.output)
    game.type("\x0c")  # Ctrl+L
    game.expect_output(b"help", since=sent)
    until(lambda: game.output.endswith(CURSOR_AFTER_A_WIDE_LETTER))
    assert visible_cells(game.screen) == before
