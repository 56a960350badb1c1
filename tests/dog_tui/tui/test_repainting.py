"""After any number of partial updates, a terminal shows what a full repaint would."""

from random import Random

import pyte
import pytest
from textual.app import App

from dog_tui.flows import tables
from tests.dog_tui.tui.player import journey, playing
from tests.dog_tui.tui.terminal.cells import visible_cells


class Terminal:
    """Is sent what the app would write, had it a terminal."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)

    def show(self, app, update):
        if update is not None:
            self._stream.feed(update.render_segments(app.console).replace("\n", "\r\n"))


@pytest.mark.parametrize(
    ("flow", "size"),
    [(journey, (100, 32)), (tables.solo, (80, 24)), (tables.solo, (120, 40))],
    ids=["journey", "solo", "solo-large"],
)
async def test_the_terminal_keeps_up_with_a_game(flow, size, monkeypatch):
    terminal, chance = Terminal(size), Random(1)
    monkeypatch.setattr(App, "_display", lambda app, _, update: terminal.show(app, update))

    async def press(key):
        await player.press(key)
        whole = Terminal(size)
        with player.app._context():
            player.screen._on_timer_update()
            update = player.screen._compositor.render_update(True, player.app._background_screens)
            whole.show(player.app, update)
        assert terminal.screen.display == whole.screen.display
        assert visible_cells(terminal.screen) == visible_cells(whole.screen)

    async with playing(flow, size) as player:
        if flow is journey:
            await player.sees("The letter smells of snow")
            await player.press("f2")
        session = await player.until(lambda: player.session)
        await player.until(lambda: session.view)
        while session.view.decision < 24 and not session.view.winners:
            await player.until(lambda: session.view.winners or (session.draft and session.my_turn))
            await player.settle()
            selection = player.screen.selection
            if not selection.is_ready or selection.is_unasked:
                for _ in range(chance.randint(1, 2)):
                    await press("right")
            await press("enter")
