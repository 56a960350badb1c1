"""Starts a front end, for every command that shows a game."""

from argparse import Namespace

from dog_tui.cli.settings_options import store_from
from dog_tui.launch.api import Opening
from dog_tui.launch.front_end import present
from dog_tui.launch.local import HomeLauncher
from dog_tui.launch.options import Wishes


def play(args: Namespace, wishes: Wishes, opening: Opening) -> int:
    from dog_tui.cli.signals import leaving_on_signals  # asyncio is slow, and --help needs none.

    store = store_from(args)
    launcher = HomeLauncher(store, wishes)
    with leaving_on_signals(launcher.leave):
        return present(launcher, store, opening, plain=hasattr(args, "plain"))
