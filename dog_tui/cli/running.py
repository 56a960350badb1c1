"""Runs a flow on the full screen or in plain lines, and imports only the one that is used."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable

from dog_tui.cli.options import add_player_options, password_from, store_from
from dog_tui.flows.front_end import Flow, FrontEnd
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.settings.model import SettingsStore


def play(
    args: Namespace, options: LaunchOptions, flow: Callable[[FrontEnd, Launcher], Awaitable[None]]
) -> int:
    from dog_tui.cli.signals import handling_signals  # asyncio is slow, and --help needs none.

    store = store_from(args)
    launcher = Launcher(store, options)
    with handling_signals(launcher):
        return present(store, lambda front: flow(front, launcher), plain=hasattr(args, "plain"))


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


def add_title(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_title)
    add_player_options(parser)


def _run_title(args: Namespace) -> int:
    from dog_tui.flows.title import title

    return play(args, LaunchOptions(password=password_from(args)), title)
