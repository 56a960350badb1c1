"""An impatient player: any keys, clicks and sizes, on every screen."""

from random import Random

import pytest

from dog_engine.variant import HouseRule, Rules
from dog_tui.launch.api import StartMode, StartRequest
from dog_tui.launch.local_launcher import LocalLauncher
from tests.tui.screen.player import playing

KEYS = ["right", "down", "enter"] * 8 + ["left", "up", "backspace"] * 2
KEYS += ["escape", "pageup", "pagedown", "tab", "home", "delete", "ctrl+w", "?", *"7ajw4+ hc小"]
LINES = ["look", "log", "help", "theme", "lang", "undo", "moves", "x asta", "say hi", "7a3"]
SIZES = [(80, 24), (80, 24), (120, 36), (40, 24), (25, 8), (76, 24), (200, 30), (8, 4), (1, 1)]
INPUTS = 50


@pytest.mark.parametrize(
    ("mode", "rules"),
    [
        (StartMode.SOLO, Rules()),
        (StartMode.SOLO, Rules(6, frozenset(HouseRule))),
        (StartMode.TITLE, Rules(3)),
    ],
)
async def test_nothing_that_a_player_does_breaks_a_screen(mode, rules, monkeypatch):
    monkeypatch.setattr(
        LocalLauncher, "offers", frozenset(StartMode) - {StartMode.JOIN, StartMode.HOST}
    )
    chance, inputs, starts = Random(rules.seats), 0, 0
    while inputs < INPUTS:  # A player who happens upon Quit starts again.
        starts += 1
        async with playing(StartRequest(mode), rules=rules) as player:
            if mode is StartMode.SOLO:  # Until the table is open, Backspace calls it off.
                await player.sees("EXCHANGE")
            while inputs < INPUTS and player.app.return_code is None:
                await do_anything(player, chance)
                inputs += 1
            assert player.app.return_code in (None, 0)
    assert starts <= INPUTS // 10


async def do_anything(player, chance):
    luck, (width, height) = chance.random(), player.app.size
    if luck < 0.05:
        await player.resize(*chance.choice(SIZES))
    elif luck < 0.1:
        await player.say(chance.choice(LINES))
    elif luck < 0.2:
        await player.click_at(chance.randrange(width), chance.randrange(height))
    else:
        await player.press(*chance.choices(KEYS, k=3))
