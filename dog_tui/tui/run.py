"""Runs the full screen until the player leaves."""

import gc
import os

from dog_tui.flows.api import Launcher, StartRequest
from dog_tui.settings.model import SettingsStore


def run_app(launcher: Launcher, store: SettingsStore, start: StartRequest) -> int:
    """Raises, with the terminal restored, whatever ended the game other than the player."""
    # Textual paints on a timer, whose default tick alone can take 16 ms. It reads this on import.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    # Starting makes many objects and no garbage, and looking for it is slow. The older generations
    # are searched sooner in return, or a game's garbage would pile up.
    gc.set_threshold(8_000, 2, 2)
    from dog_tui.tui.navigation import make_app

    app = make_app(launcher, store, start)
    gc.freeze()  # What is loaded by now stays, and searching it would hold up a key.
    app.run_on_terminal()
    if app.parting_words:
        print(app.as_printed(app.parting_words))
    return 0
