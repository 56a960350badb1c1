"""`dog-tui solo`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from dog_tui.cli.options import add_player_options
from dog_tui.cli.run_interactive import play
from dog_tui.cli.table_options import add_table_options, options_from
from dog_tui.flows.tables import resume, solo


def add_arguments(parser: ArgumentParser) -> None:
    add_table_options(parser)
    add_player_options(parser)


def run(args: Namespace) -> int:
    flow = solo if args.resume is None else resume
    return play(args, replace(options_from(args), solo_save=True), flow)
