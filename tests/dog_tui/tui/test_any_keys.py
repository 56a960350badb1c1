"""An impatient player: any keys, clicks and sizes, on every screen."""

from random import Random

import pytest

from dog_engine.variant import HouseRule, Rules
from dog_tui.flows import tables
from dog_tui.flows.title import _MENUS, title
from dog_tui.prompt import types as cmd
from dog_tui.session.player_session import PlayerSession
from dog_tui.tui.widgets.menu import MenuList
from tests.dog_tui.tui.player import playing

KEYS = ["right", "down", "enter"] * 8 + ["left", "up", "backspace"] * 2
KEYS += ["escape", "pageup", "pagedown", "tab", "home", "delete", "ctrl+w", "?", *"7ajw4+ hc小"]
LINES = ["look", "log", "help", "theme", "lang", "undo", "moves", "x asta", "say hi", "7a3"]
SIZES = [(80, 24), (80, 24), (120, 36), (40, 24), (25, 8), (76, 24), (200, 30), (8, 4), (1, 1)]
INPUTS = 50


@pytest.fixture
def never_quits(monkeypatch, flow):
    """The player may happen upon Quit or agree to leave. Any other end of the app is a fault."""
    select, run = MenuList.action_select, PlayerSession.run

    def select_unless_quit(menu):
        if not (menu.current and menu.current.id == "quit"):
            select(menu)

    def run_unless_last_table(session, command):
        is_leaving = isinstance(command, cmd.LeaveTable) and command.confirmed
        return run(session, cmd.Answer(False) if is_leaving and flow is not title else command)

    monkeypatch.setattr(MenuList, "action_select", select_unless_quit)
    monkeypatch.setattr(PlayerSession, "run", run_unless_last_table)


@pytest.mark.parametrize(
    ("flow", "rules"),
    [
        (tables.solo, Rules()),
        (tables.solo, Rules(6, frozenset(HouseRule))),
        (title, Rules(3)),
    ],
)
async def test_nothing_that_a_player_does_breaks_a_screen(flow, rules, monkeypatch, never_quits):
    monkeypatch.setitem(_MENUS, "friends", ("together",))  # Nothing that uses the network.
    chance = Random(rules.seats)
    async with playing(flow, rules=rules) as player:
        if flow is tables.solo:  # Until the table is open, Backspace calls it off.
            await player.sees("EXCHANGE")
        for number in range(INPUTS):
            await do_anything(player, chance)
            assert player.app.is_running and player.app.return_code is None, f"input {number}"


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
