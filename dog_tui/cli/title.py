"""`dog-tui` without a command."""

from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import add_player_options
from dog_tui.cli.player import password_from
from dog_tui.cli.start import play
from dog_tui.launch.wishes import Wishes
from dog_tui.launcher import Opening


def add_arguments(parser: ArgumentParser) -> None:
    add_player_options(parser)


def run(args: Namespace) -> int:
    return play(args, Wishes(password=password_from(args)), Opening())
