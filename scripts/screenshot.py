"""Plays a real, seeded game up to a split 7, and saves the screen as the README's picture.

python -m scripts.screenshot
"""

import asyncio
import os
import tempfile
from pathlib import Path
from random import Random

from dog_engine.board import FRESH
from dog_engine.bots import Level, choose
from dog_engine.cards import SEVEN
from dog_tui.commands.types import Choose
from dog_tui.launch.api import StartMode, StartRequest
from dog_tui.move_draft.draft import Draft, DraftStep
from scripts.photograph import photograph
from tests.tui.screen.player import playing

SEED, SIZE = 2, (120, 36)
PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"


def worth_a_picture(draft: Draft) -> bool:
    view = draft.view
    out = [sum(place <= FRESH for place in litter) for litter in view.pack]
    if draft.ask is not DraftStep.CARD or SEVEN not in view.hand or len(view.hand) < 4:
        return False
    return sum(out) >= 6 and out[draft.seat] >= 2


async def main() -> None:
    async with playing(StartRequest(StartMode.SOLO), SIZE, seed=SEED) as player:
        session = await player.until(lambda: player.session)
        while not worth_a_picture(
            draft := await player.until(lambda: session.my_turn and session.draft)
        ):
            move = Draft.of(draft.view, choose(Level.PUP, draft.view, Random(0)))
            player.app.call_later(player.screen.controller.run, Choose(move))
            await player.settle()
        await player.click("split")
        await player.press("enter", *["right"] * 4)
        rows = [strip.render(player.app.console) for strip in player.strips]
    photograph("\n".join(rows)).save(PICTURE, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_DATA_HOME": home, "XDG_STATE_HOME": home}
        asyncio.run(main())
