"""Ctrl+Q ends the program from any screen, and asks first only if a game is at stake."""

import pytest

from dog_tui.flows import tables
from tests.dog_tui.tui.player import playing


@pytest.mark.parametrize(
    "way",
    [
        ["Settings"],
        ["Settings", "Name"],
        ["Continue"],
        ["Practice and more", "Rules"],
        ["Practice and more", "Practice"],
        ["Over the Pass"],
    ],
    ids=" > ".join,
)
async def test_away_from_a_table_it_quits_at_once(way):
    async with playing() as player:
        for label in way:
            before = player.text
            await player.take(label)
            await player.until(lambda before=before: player.text != before)
        await player.press("ctrl+q")
        await player.until(lambda: player.app.return_code == 0)


async def test_it_quits_from_a_puzzle():
    async with playing() as player:
        await player.take("Practice and more")
        await player.take("Practice")
        await player.sees("Easy finishes")
        await player.press("enter")
        await player.sees("YOUR MOVE")
        await player.press("ctrl+q")
        await player.until(lambda: player.app.return_code == 0)


@pytest.mark.parametrize(
    ("keys", "shown"),
    [(["escape"], "At the table"), (["tab"], "Cards played"), ([*"settings", "enter"], "Theme")],
)
async def test_over_a_game_it_asks_first_and_the_game_can_go_on(keys, shown):
    async with playing(tables.solo) as player:
        await player.sees("EXCHANGE")
        for answer in ("Stay", "Save it"):
            await player.press(*keys)
            await player.sees(shown)
            await player.press("ctrl+q")
            await player.sees("What shall become of")
            await player.take(answer)
        await player.until(lambda: player.app.return_code == 0)
    assert "The game is saved" in player.app.parting_words
