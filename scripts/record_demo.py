"""Plays a real, seeded game up to a split 7, and records a few turns as the README's animation.

python -m scripts.record_demo
"""

import asyncio
import os
import tempfile
from itertools import pairwise
from pathlib import Path
from random import Random
from time import monotonic

from PIL import Image

from dog_engine.board import FRESH
from dog_engine.bots import Level, choose
from dog_engine.cards import SEVEN
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.flows import tables
from dog_tui.prompt.types import Choose
from scripts.photograph import photograph
from tests.dog_tui.tui.player import Player, playing

SEED, SIZE = 2, (120, 36)
ANIMATION = Path(__file__).parent.parent / "docs" / "pictures" / "demo.gif"
KEY_PAUSE, READING_PAUSE = 0.55, 1.8  # Seconds.

Frames = list[tuple[float, str]]  # When the screen changed, and what it then showed.


def worth_showing(draft: Draft) -> bool:
    view = draft.view
    out = [sum(place <= FRESH for place in litter) for litter in view.pack]
    if draft.ask is not DraftStep.CARD or SEVEN not in view.hand or len(view.hand) < 4:
        return False
    return sum(out) >= 6 and out[draft.seat] >= 2


async def my_turn(player: Player) -> Draft:
    return await player.until(lambda: player.session.my_turn and player.session.draft)


async def play_until_worth_showing(player: Player) -> None:
    await player.until(lambda: player.session)
    while not worth_showing(draft := await my_turn(player)):
        move = Draft.of(draft.view, choose(Level.PUP, draft.view, Random(0)))
        player.app.call_later(player.screen.sitting.run, Choose(move))
        await player.settle()


async def play_two_turns(player: Player) -> None:
    async def press(*keys: str) -> None:
        for key in keys:
            await player.press(key)
            await asyncio.sleep(KEY_PAUSE)

    await asyncio.sleep(READING_PAUSE)
    await press(*["right"] * (player.session.view.hand.index(SEVEN) + 1))
    await press("enter", "right", "right", "right", "right")
    await asyncio.sleep(READING_PAUSE)
    while player.session.my_turn:
        await press("enter")
    await my_turn(player)
    await asyncio.sleep(READING_PAUSE)
    for letter in "pet asta":
        await player.press(letter)
        await asyncio.sleep(KEY_PAUSE / 5)
    await press("enter")
    await asyncio.sleep(2 * READING_PAUSE)


async def record() -> Frames:
    frames: Frames = []
    async with playing(tables.solo, SIZE, seed=SEED) as player:
        await play_until_worth_showing(player)
        await player.say("pace 1.2")
        player.app.store.change(animation=True)
        turns = asyncio.create_task(play_two_turns(player))
        while not turns.done():
            shown = "\n".join(strip.render(player.app.console) for strip in player.strips)
            if not frames or shown != frames[-1][1]:
                frames.append((monotonic(), shown))
            await asyncio.sleep(0.04)
        await turns
    return [*frames, (monotonic(), "")]


def save(frames: Frames) -> None:
    pictures = [photograph(shown) for _, shown in frames[:-1]]
    # One palette for all, or parts that stand still would flicker and be stored again.
    width, height = pictures[0].size
    sample = Image.new("RGB", (width, height * 4))
    for number in range(4):
        sample.paste(pictures[number * (len(pictures) - 1) // 3], (0, height * number))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *others = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    durations = [1000 * (end - start) for (start, _), (end, _) in pairwise(frames)]
    first.save(ANIMATION, save_all=True, append_images=others, duration=durations, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_DATA_HOME": home, "XDG_STATE_HOME": home}
        save(asyncio.run(record()))
