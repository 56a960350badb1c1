"""Starts a front end, for every command that shows a game."""

from argparse import Namespace
from collections.abc import Awaitable, Callable

from dog_tui.cli.choose_front_end import present
from dog_tui.cli.settings_options import store_from
from dog_tui.flows.front_end import FrontEnd
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions


def play(
    args: Namespace, options: LaunchOptions, flow: Callable[[FrontEnd, Launcher], Awaitable[None]]
) -> int:
    from dog_tui.cli.signals import handling_signals  # asyncio is slow, and --help needs none.

    store = store_from(args)
    launcher = Launcher(store, options)
    with handling_signals(launcher):
        return present(store, lambda front: flow(front, launcher), plain=hasattr(args, "plain"))
