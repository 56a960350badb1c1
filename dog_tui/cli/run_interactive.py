"""Starts a front end, for every command that shows a game."""

from argparse import Namespace

from dog_tui.cli.choose_front_end import present
from dog_tui.cli.settings_options import store_from
from dog_tui.flows.api import StartRequest
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions


def play(args: Namespace, options: LaunchOptions, start: StartRequest) -> int:
    from dog_tui.cli.signals import handling_signals  # asyncio is slow, and --help needs none.

    store = store_from(args)
    launcher = Launcher(store, options)
    with handling_signals(launcher):
        return present(launcher, store, start, plain=hasattr(args, "plain"))
