"""`dog-tui` without a command."""

from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import add_player_options
from dog_tui.cli.run_interactive import play
from dog_tui.cli.settings_options import password_from
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.title import title


def add_arguments(parser: ArgumentParser) -> None:
    add_player_options(parser)


def run(args: Namespace) -> int:
    return play(args, LaunchOptions(password=password_from(args)), title)
