"""A hundred puzzles or a whole journey open table after table in one app."""

import gc
import weakref

from dog_tui.flows.practice import practise
from tests.dog_tui.tui.player import playing


async def test_a_table_that_was_left_is_not_kept_in_memory():
    async with playing(lambda front, _: practise(front)) as player:
        await player.sees("None so far")
        await player.press("enter")
        await player.sees("Puzzle 1 of")
        first = weakref.ref(player.session)
        for number in (2, 3):
            await player.say("skip")
            await player.sees(f"Puzzle {number} of")
        gc.collect()
        assert first() is None
