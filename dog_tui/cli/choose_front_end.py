"""Chooses between the full screen and plain lines, and imports only the one that is used."""

import os
import sys

from dog_tui.flows.front_end import Flow
from dog_tui.settings.model import SettingsStore


def _has_full_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.__stderr__)  # Textual draws on the last.
    on_terminal = all(stream is not None and stream.isatty() for stream in streams)
    return on_terminal and os.environ.get("TERM") not in ("dumb", "unknown")


def present(store: SettingsStore, flow: Flow, *, plain: bool) -> int:
    if plain or not _has_full_screen():
        from dog_tui.plain import run_plain

        return run_plain(store, flow)
    from dog_tui.tui.run import run_app

    return run_app(store, flow)
