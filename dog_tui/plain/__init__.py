"""The whole game line by line, with no Textual."""

import sys

from dog_net.protocol import event_loop
from dog_tui.flows.front_end import Flow
from dog_tui.plain.console import Console, EndOfInput
from dog_tui.plain.front_end import LineMode
from dog_tui.settings.model import SettingsStore

_BAD_INPUT, _INTERRUPTED = 2, 130


def run_plain(store: SettingsStore, flow: Flow) -> int:
    """Returns the exit status. Raises `LaunchError` if the start fails, or `OSError`."""
    console = Console(store, sys.stdin, sys.stdout)
    try:
        status = event_loop.run(LineMode(console).run(flow))
    except EndOfInput:
        status = 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        console.close()
    return _BAD_INPUT if console.has_refused_input else status
