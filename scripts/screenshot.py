"""Plays a real, seeded game up to a split 7, and saves the screen as the README's picture."""

import asyncio
import io
import os
import tempfile
from pathlib import Path
from random import Random

from dog_tui.app.dog_app import DogApp
from dog_tui.screens.table.screen import TableScreen
from photograph import photograph
from rich.console import Console

from dog_engine.board import FRESH
from dog_engine.bots import Level, choose
from dog_engine.cards import SEVEN
from dog_tui.launch.api import StartMode, StartRequest
from dog_tui.launch.local import LocalLauncher
from dog_tui.launch.options import LaunchOptions
from dog_tui.move_draft.draft import Draft, DraftStep
from dog_tui.settings.model import Settings, SettingsStore

SEED, SIZE = 2, (120, 36)
PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"


def worth_a_picture(draft: Draft) -> bool:
    view = draft.view
    out = [sum(place <= FRESH for place in litter) for litter in view.pack]
    if draft.ask is not DraftStep.CARD or SEVEN not in view.hand or len(view.hand) < 4:
        return False
    return sum(out) >= 6 and out[draft.seat] >= 2


async def main() -> None:
    store = SettingsStore(Settings(name="Ueli", pace=0, animation=False))
    launcher = LocalLauncher(store, LaunchOptions(level=Level.PUP, seed=SEED))
    app = DogApp(launcher, store, StartRequest(StartMode.SOLO))
    async with app.run_test(size=SIZE) as pilot, asyncio.timeout(60):
        while True:
            await asyncio.sleep(0.001)
            screen = app.shell.top
            if isinstance(screen, TableScreen) and (draft := screen.sitting.draft):
                if draft.seat not in screen.sitting.view.waiting_for:
                    continue
                if worth_a_picture(draft):
                    break
                screen.sitting.choose(
                    Draft.of(draft.view, choose(Level.PUP, draft.view, Random(0)))
                )
        screen.game.cursor.pick_card(draft.view.hand.index(SEVEN))
        await pilot.press("enter", "down", "down")
        console = Console(file=io.StringIO(), color_system="truecolor")
        rows = [app.canvas.render_line(y).render(console) for y in range(SIZE[1])]
    photograph("\n".join(rows), PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_DATA_HOME": home, "XDG_STATE_HOME": home, "COLORTERM": "truecolor"}
        asyncio.run(main())
