"""The program that an SSH guest gets: one seat at one table, and nothing on the host's disk."""

import logging
import os
import sys
from functools import partial

from dog_net.guest.startup import start_child
from dog_tui.cli.running import present
from dog_tui.flows.visit import visit
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings.file import system_language
from dog_tui.settings.model import Settings, SettingsStore


def main(host_language: str) -> int:
    details = start_child()
    logging.basicConfig()
    # Textual draws on `sys.__stderr__`. The real one leads to the host's log, tracebacks and all.
    sys.__stderr__ = sys.stdout  # type: ignore[misc,assignment]
    language = system_language(os.environ, host_language)
    store = SettingsStore(Settings(name=details.name, language=language, tutorial_offered=True))
    try:
        status = present(store, partial(visit, details, None), plain=False)
    except LaunchError as error:
        print(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    return 2 if status == 1 else status  # The host takes 1 for a crash, not for a lost seat.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
