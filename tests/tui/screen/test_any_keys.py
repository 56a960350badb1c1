"""An impatient player: any keys, clicks and sizes, on every screen."""

from random import Random

import pytest
from textual import events

from dog_engine.variant import HouseRule, Rules
from dog_tui.launch.api import StartMode, StartRequest
from dog_tui.launch.local import LocalLauncher
from tests.tui.screen.player import playing

KEYS = ["right", "down", "enter"] * 8 + ["left", "up", "backspace"] * 2
KEYS += ["escape", "pageup", "pagedown", "tab", "home", "delete", "ctrl+w", "?", *"7ajw4+ hc小"]
LINES = [
    "look",
    "log",
    "help",
    "theme",
    "lang",
    "undo",
    "moves",
    "rules",
    "x asta",
    "say hi",
    "7a3",
]
SIZES = [(80, 24), (80, 24), (120, 36), (40, 24), (25, 8), (76, 24), (200, 30), (8, 4), (1, 1)]


@pytest.mark.parametrize("seed", range(4))
async def test_nothing_that_a_player_does_breaks_a_screen(seed, monkeypatch):
    monkeypatch.setattr(
        LocalLauncher, "offers", frozenset(StartMode) - {StartMode.JOIN, StartMode.HOST}
    )
    chance = Random(seed)
    rules = Rules(6, frozenset(HouseRule)) if seed % 2 else Rules()
    async with playing(
        StartRequest(StartMode.SOLO if seed < 3 else StartMode.TITLE), rules=rules
    ) as player:
        for _ in range(500):
            if player.app.return_code is not None:
                break
            luck, size = chance.random(), player.sheet.box
            if luck < 0.04:
                await player.resize(*chance.choice(SIZES))
            elif luck < 0.08:
                await player.say(chance.choice(LINES))
            elif luck < 0.14:
                x, y = chance.randrange(size.width), chance.randrange(size.height)
                await player.send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
            else:
                await player.press(chance.choice(KEYS))
            assert all(len(row) == player.sheet.box.width for row in player.sheet.rows)
        assert player.app.failure is None
