"""`dog-tui learn`."""

from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import add_player_options
from dog_tui.cli.start import play
from dog_tui.launch.wishes import Wishes
from dog_tui.launcher import Opening, Way


def add_arguments(parser: ArgumentParser) -> None:
    add_player_options(parser)


def run(args: Namespace) -> int:
    return play(args, Wishes(), Opening(Way.LEARN))
