"""`dog-tui saves`."""

import sys
from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import add_language_option
from dog_tui.cli.settings_options import catalog_from
from dog_tui.flows import stored_games
from dog_tui.story.words.saved_games import save_summary, when


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--delete", metavar="GAME", help="delete the game with this number, id or path"
    )
    add_language_option(parser)


def run(args: Namespace) -> int:
    catalog = catalog_from(args)
    if args.delete is not None:
        print(stored_games.delete_named(catalog, args.delete))
        return 0
    saves, problems = stored_games.saved_games(catalog)
    for number, save in enumerate(saves, start=1):
        print(f"{number:>2}  {when(save.saved)}  {save.path.stem}  {save_summary(catalog, save)}")
    for remark in problems + ([] if saves else [catalog("launch.no_save")]):
        print(remark, file=sys.stderr)
    return 0
