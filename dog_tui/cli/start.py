"""Starts a front end, for every command that shows a game."""

from argparse import Namespace

from dog_tui.cli.player import store_from
from dog_tui.launch.front_end import present
from dog_tui.launch.home import HomeLauncher
from dog_tui.launch.wishes import Wishes
from dog_tui.launcher import Opening


def play(args: Namespace, wishes: Wishes, opening: Opening) -> int:
    from dog_tui.cli.signals import leaving_on_signals  # asyncio is slow, and --help needs none.

    store = store_from(args)
    launcher = HomeLauncher(store, wishes)
    with leaving_on_signals(launcher.leave):
        return present(launcher, store, opening, plain=hasattr(args, "plain"))
