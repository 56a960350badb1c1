"""The whole game line by line, with no Textual."""

import sys

from dog_net.protocol import event_loop
from dog_tui.flows.api import Launcher, StartRequest
from dog_tui.plain.console import Console, EndOfInput
from dog_tui.plain.title import Title
from dog_tui.settings.model import SettingsStore

_BAD_INPUT, _INTERRUPTED = 2, 130


def run_plain(launcher: Launcher, settings_store: SettingsStore, start: StartRequest) -> int:
    """Returns the exit status. Raises `LaunchError` if the start fails, or `OSError`."""
    console = Console(settings_store, sys.stdin, sys.stdout)
    try:
        status = event_loop.run(Title(launcher, console).open(start))
    except EndOfInput:
        status = 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        console.close()
    return _BAD_INPUT if console.has_refused_input else status
