"""Runs the full screen until the player leaves."""

import asyncio
import gc
import os
from typing import TYPE_CHECKING

from dog_tui.flows.front_end import Flow, FrontEnd
from dog_tui.settings.model import SettingsStore

if TYPE_CHECKING:
    from dog_net.web.remote_page import RemotePage

_STARTING = 0.5  # Seconds, in which the first frame is painted.


def run_app(store: SettingsStore, flow: Flow, page: "RemotePage | None" = None) -> int:
    """Raises, with the terminal restored, whatever ended the game other than the player."""
    # Textual paints on a timer, whose default tick alone can take 16 ms. It reads this on import.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    gc.disable()  # Starting makes many objects and no garbage, and looking for it is slow.

    async def start(front: FrontEnd) -> None:
        asyncio.get_running_loop().call_later(_STARTING, gc.enable)
        await flow(front)

    if page:
        from dog_tui.tui.touch.front_end import make_touch_app

        app = make_touch_app(store, start, page)
    else:
        from dog_tui.tui.front_end import make_app

        app = make_app(store, start)
    gc.freeze()  # What is loaded by now stays, and searching it would hold up a key.
    # New objects are searched seldom, and old ones sooner in return, or garbage would pile up.
    gc.set_threshold(8_000, 2, 2)
    app.run_on_terminal()
    if app.parting_words and not page:
        print(app.as_printed(app.parting_words))
    return 0
