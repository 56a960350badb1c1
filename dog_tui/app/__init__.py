"""The full-screen game. This is the only package that imports Textual."""

import gc
import os

from dog_tui.launch.api import Launcher, StartRequest
from dog_tui.settings.model import SettingsStore


def run_app(launcher: Launcher, store: SettingsStore, opening: StartRequest) -> int:
    """Raises, with the terminal restored, whatever ended the game other than the player."""
    # Textual paints on a timer, whose default tick alone can take 16 ms. It reads this on import.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    gc.set_threshold(20_000)  # Starting makes many objects and no garbage; looking for it is slow.
    from dog_tui.app.dog_app import DogApp

    app = DogApp(launcher, store, opening)
    app.run()
    if app.failure:
        raise app.failure
    if app.shell.parting_words:
        print(app.shell.palette.letters(app.shell.parting_words))
    return 0
