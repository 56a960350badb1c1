"""A few screens, letter by letter. Rewrite them with SNAPSHOTS=write, and read the difference."""

import os
from pathlib import Path

import pytest

from dog_tui.flows.tutorial import learn
from tests.dog_tui.tui.player import playing, seated

FOUR = "2,60,b4/5,18/s,56,b3,b4/54,b1"
SIX = "2,92,b4/5,18/20,30/s,60,b4/70,b4/84"
HAND = "2 4 7 J K W"
SEVEN = [*"7c2", "enter"]
GAMES = {
    "seven-80x24": (FOUR, HAND, (80, 24), SEVEN, {}),
    "seven-40x24": (FOUR, HAND, (40, 24), SEVEN, {}),
    "seven-25x8": (FOUR, HAND, (25, 8), SEVEN, {}),
    "joker-120x36": (FOUR, HAND, (120, 36), ["left"], {}),
    "six-jack-80x24": (SIX, HAND, (80, 24), [*"jc"], {}),
    "six-120x36": (SIX, HAND, (120, 36), ["right"], {}),
    "fold-80x24": ("h/5/h/s", "2 3 5 8 J Q", (80, 24), [], {}),
    "help-german-ascii": (FOUR, HAND, (80, 24), ["right", "?"], {"language": "de", "ascii": True}),
}


def check(name, player):
    path = Path(__file__).parent / "snapshots" / f"{name}.txt"
    rows = player.text.split("\n")
    story = getattr(player.screen, "story", None)
    if story and (top := story.region.y) and not getattr(story, "options", None):
        # The story has tests of its own, and its wording should be free to change.
        left, bottom = story.parent.region.x, story.parent.region.bottom
        rows[top:bottom] = [row[:left] for row in rows[top:bottom]]
    shown = "".join(f"{row.rstrip()}\n" for row in rows)
    if os.environ.get("SNAPSHOTS") == "write":
        path.write_text(shown, "utf-8")
    assert shown == path.read_text("utf-8")


@pytest.mark.parametrize("name", GAMES)
async def test_game(name):
    position, hand, size, keys, settings = GAMES[name]
    async with seated(position, hand, size, settings) as player:
        await player.press(*keys)
        check(name, player)


async def test_title():
    async with playing(settings={"tutorial_offered": False}) as player:
        check("title", player)


async def test_lobby():
    async with playing(bots=1) as player:
        await player.take("Play alone")
        await player.sees("LOBBY")
        await player.settle()
        check("lobby", player)


async def test_tutorial():
    async with playing(learn) as player:
        await player.sees("YOUR TURN")
        await player.settle()
        check("tutorial", player)
